package dev.canter.trainer.ver;

import dev.canter.common.RandomStream;
import dev.canter.common.internal.Threads;
import dev.canter.env.EnvState;
import dev.canter.env.Outcome;
import dev.canter.policy.agent.internal.AgentLayout;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.trainer.spi.TrainerContext;
import dev.canter.trainer.support.CollectionTimes;
import dev.canter.trainer.support.SavedRecurrentStates;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.random.RandomGenerator;

/**
 * Owns the inference workers and the {@link Dispatcher}, which collect steps while a rollout is <em>open</em>. Only the
 * learner's thread calls it.
 */
final class RolloutCollector implements Resumable, AutoCloseable {
    private final VerStorage storage;
    private final AgentLayout layout;
    private final int trajectories;
    private final List<ShardHandle> shards;
    private final Dispatcher dispatcher;
    private final List<InferenceTimer> timers = new ArrayList<>();
    private final List<Thread> threads = new ArrayList<>();

    RolloutCollector(TrainerContext context, VerConfig config, VerStorage storage, ActingWeights weights) {
        this.storage = storage;
        int rows = context.config().run().numEnvironments();
        int steps = context.config().ppo().numSteps();
        layout = AgentLayout.of(context.agent());
        trajectories = layout.trajectories(rows);
        shards = context.workers().stream().map(ShardHandle::new).toList();
        int workers = Math.min(config.numInferenceWorkers(), shards.size());
        int maxShards = Math.ceilDiv(shards.size(), workers);
        dispatcher = new Dispatcher(shards, maxShards, (long) rows * steps);
        dispatcher.beginRollout();

        int maxRows = Math.min(rows, maxShards * Math.ceilDiv(rows, shards.size()));
        int maxSteps = config.variableExperience() ? Integer.MAX_VALUE : steps;
        var shared = new InferenceWorker.Shared(
                dispatcher, storage, layout, context.episodes(), actionStreams(context), maxRows, maxSteps);
        for (int i = 0; i < workers; i++) {
            timers.add(new InferenceTimer(new CollectionTimes(context.recorder(), workers)));
            var worker = new InferenceWorker(shared, weights.newView(), timers.getLast());
            threads.add(
                    Thread.ofPlatform().name("canter-inference-" + i).daemon().unstarted(worker));
        }
        threads.forEach(Thread::start);
    }

    /** The streams depend on the number of updates so far, so that a resumed run does not repeat its first draws. */
    private List<RandomGenerator> actionStreams(TrainerContext context) {
        long seed = context.config().run().seed();
        int first = layout.trajectory(context.globalRow(0), 0);
        List<RandomGenerator> streams = new ArrayList<>();
        for (int i = 0; i < trajectories; i++) {
            var stream = new RandomStream(seed, RandomStream.Purpose.ACTIONS, i);
            stream.reseed(
                    seed,
                    RandomStream.Purpose.ACTIONS,
                    first + i,
                    context.updates().getAsLong());
            streams.add(stream);
        }
        return streams;
    }

    /** Lets the inference workers collect, if they are not doing so already. */
    void open() {
        dispatcher.open();
    }

    /** Waits for the rollout, makes it the storage's, and returns its steps. The next rollout begins closed. */
    int finishRollout(OptionalLong deadline) {
        dispatcher.awaitRollout(deadline);
        int steps = storage.closeRollout();
        dispatcher.beginRollout();
        return steps;
    }

    /** When the last rollout closed. With overlap, that may be long before the learner took it. */
    long closedAt() {
        return dispatcher.closedAt();
    }

    /** Adds the last rollout's timings to {@code scalars}, and returns the rows served. The rollout must be closed. */
    long drainTimings(Map<String, Double> scalars) {
        ShardTimings.drain(shards.stream().map(shard -> shard.timings).toList(), scalars);
        return InferenceTimer.drain(timers, scalars);
    }

    /** Lets the steps in flight finish and starts no more. Their results wait in the queue. */
    void pause() {
        dispatcher.suspend();
        for (ShardHandle shard : shards) shard.worker.await();
    }

    /**
     * Saves the recurrent states; the collector must be paused. If a result that waits in the queue ended an episode,
     * the environment is already in the next one, so that row is saved with a cleared state.
     */
    @Override
    public void save(Checkpoint checkpoint) {
        int[] slots = new int[trajectories];
        for (ShardHandle shard : shards) {
            EnvState state = shard.worker.await();
            for (int row = 0; row < shard.worker.rows(); row++) {
                int trajectory = layout.trajectory(shard.worker.firstRow() + row, 0);
                boolean justEnded = !shard.parked && state.outcome(row) != Outcome.RUNNING;
                slots[trajectory] = justEnded ? SavedRecurrentStates.CLEARED : storage.spareSlot(trajectory);
            }
        }
        SavedRecurrentStates.save(storage.experience().samples(), trajectories, i -> slots[i], checkpoint);
    }

    @Override
    public void load(Checkpoint checkpoint) {
        SavedRecurrentStates.load(storage.experience().samples(), trajectories, storage::spareSlot, checkpoint);
    }

    @Override
    public void close() {
        dispatcher.shutDown();
        Threads.joinAll(threads);
    }
}
