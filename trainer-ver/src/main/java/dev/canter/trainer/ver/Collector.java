package dev.canter.trainer.ver;

import dev.canter.common.RandomStream;
import dev.canter.common.internal.Threads;
import dev.canter.env.EnvState;
import dev.canter.env.Outcome;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.trainer.spi.TrainerContext;
import dev.canter.trainer.support.SavedRecurrentStates;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** The inference workers and their shards: all that goes on while a rollout is open. The learner's thread steers it. */
final class Collector implements Resumable, AutoCloseable {

    private final VerStorage storage;
    private final int rows;
    private final List<Source> sources;
    private final Dispatcher dispatcher;
    private final List<WorkerClock> clocks = new ArrayList<>();
    private final List<Thread> threads = new ArrayList<>();

    Collector(TrainerContext context, VerConfig config, VerStorage storage, Weights weights) {
        this.storage = storage;
        rows = context.config().run().numEnvironments();
        int steps = context.config().ppo().numSteps();
        sources = context.workers().stream().map(Source::new).toList();
        int workers = Math.min(config.numInferenceWorkers(), sources.size());
        int maxBatch = Math.ceilDiv(sources.size(), workers);
        dispatcher = new Dispatcher(sources, maxBatch, (long) rows * steps);
        dispatcher.beginRollout();

        RandomStream[] streams = new RandomStream[rows];
        for (int row = 0; row < rows; row++) {
            streams[row] = new RandomStream(context.config().run().seed(), RandomStream.Purpose.ACTIONS, row);
            streams[row].reseed(
                    context.config().run().seed(),
                    RandomStream.Purpose.ACTIONS,
                    context.globalRow(row),
                    context.updates().getAsLong());
        }
        int maxRows = Math.min(rows, maxBatch * Math.ceilDiv(rows, sources.size()));
        for (int i = 0; i < workers; i++) {
            Weights.View view = weights.newView();
            clocks.add(new WorkerClock(context.recorder(), workers));
            var transitions = new Transitions(storage, context.episodes(), view.policy(), streams, maxRows);
            var worker = new InferenceWorker(
                    dispatcher,
                    view,
                    storage,
                    transitions,
                    clocks.getLast(),
                    config.variableExperience() ? Integer.MAX_VALUE : steps);
            threads.add(
                    Thread.ofPlatform().name("canter-inference-" + i).daemon().unstarted(worker));
        }
        threads.forEach(Thread::start);
    }

    /** Lets collection go on, if it is not doing so already. */
    void open() {
        dispatcher.open();
    }

    /** Waits for the rollout, hands it to the learner and returns its steps. The next one begins closed. */
    int finishRollout(OptionalLong deadline) {
        dispatcher.awaitRollout(deadline);
        int steps = storage.closeRollout();
        dispatcher.beginRollout();
        return steps;
    }

    /** When the last rollout closed, which with overlap may be long before the learner took it. */
    long closedAt() {
        return dispatcher.closedAt();
    }

    /**
     * While closed: adds the shards' and workers' timings to {@code scalars}, and returns how many rows were served.
     */
    long drainTimings(Map<String, Double> scalars) {
        ShardTimings.drain(sources.stream().map(source -> source.timings).toList(), scalars);
        return WorkerClock.drain(clocks, scalars);
    }

    /** Lets the steps in flight finish and starts no more. Their results wait in the queue. */
    void pause() {
        dispatcher.suspend();
        for (Source source : sources) source.shard.await();
    }

    /** While paused. A row whose episode has just ended shows the next one, so it is saved with no memory. */
    @Override
    public void save(Checkpoint checkpoint) {
        int[] slots = new int[rows];
        for (Source source : sources) {
            EnvState state = source.shard.await();
            for (int i = 0; i < source.shard.rows(); i++) {
                int row = source.shard.firstRow() + i;
                slots[row] = source.parked || state.outcome(i) == Outcome.RUNNING
                        ? storage.spare(row)
                        : SavedRecurrentStates.CLEARED;
            }
        }
        SavedRecurrentStates.save(storage.experience().samples(), rows, row -> slots[row], checkpoint);
    }

    @Override
    public void load(Checkpoint checkpoint) {
        SavedRecurrentStates.load(storage.experience().samples(), rows, storage::spare, checkpoint);
    }

    @Override
    public void close() {
        dispatcher.shutDown();
        Threads.joinAll(threads);
    }
}
