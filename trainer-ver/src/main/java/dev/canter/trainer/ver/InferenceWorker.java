package dev.canter.trainer.ver;

import dev.canter.env.EnvState;
import dev.canter.env.Outcome;
import dev.canter.policy.Actor;
import dev.canter.policy.Samples;
import dev.canter.policy.agent.internal.AgentLayout;
import dev.canter.policy.learning.Experience;
import dev.canter.trainer.spi.EpisodeLedger;
import dev.canter.trainer.spi.ShardWorker;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.random.RandomGenerator;

/**
 * A thread that serves batches of shards whose step has finished. It stores their results and observations, and then
 * either sends them new actions or parks them until the next rollout.
 */
final class InferenceWorker implements Runnable {
    /**
     * What all inference workers of a rank share.
     *
     * @param streams the random stream of each trajectory
     * @param maxRows the most rows in one batch
     * @param maxSteps a shard is parked once it has taken this many steps in a rollout
     */
    record Shared(
            Dispatcher dispatcher,
            VerStorage storage,
            AgentLayout layout,
            EpisodeLedger episodes,
            List<RandomGenerator> streams,
            int maxRows,
            int maxSteps) {}

    private final Shared shared;
    private final VerStorage storage;
    private final Experience experience;
    private final Samples samples;
    private final ActingWeights.View weights;
    private final Actor actor;
    private final InferenceTimer timer;
    private final Dispatcher.Batch batch = new Dispatcher.Batch();
    private final List<ShardHandle> acting = new ArrayList<>();

    // The arguments of one call of the actor.
    private final int[] slots;
    private final RandomGenerator[] streams;

    /** The slots of the steps that truncated an episode, while {@link #slots} holds those of the last observations. */
    private final int[] truncatedSlots;

    InferenceWorker(Shared shared, ActingWeights.View weights, InferenceTimer timer) {
        this.shared = shared;
        this.weights = weights;
        this.timer = timer;
        storage = shared.storage();
        experience = storage.experience();
        samples = experience.samples();
        actor = weights.policy().newActor(shared.maxRows());
        slots = new int[shared.maxRows()];
        streams = new RandomGenerator[slots.length];
        truncatedSlots = new int[slots.length];
    }

    @Override
    public void run() {
        try {
            while (shared.dispatcher().nextBatch(batch)) serveBatch();
        } catch (Throwable e) {
            shared.dispatcher().fail(e);
        }
    }

    private void serveBatch() {
        long start = timer.beginBatch(batch.waitedNanos);
        long version = weights.refresh();
        timer.lap(InferenceTimer.Part.REFRESH_WEIGHTS);

        acting.clear();
        for (int i = 0; i < batch.shards.size(); i++) {
            ShardHandle shard = batch.shards.get(i);
            timer.countShard(shard, start);
            receive(shard);
            shard.parked = batch.fillsRollout || storage.steps(trajectory(shard.worker, 0)) >= shared.maxSteps();
            (shard.parked ? batch.parked : acting).add(shard);
        }

        // Parked shards take no further step in this rollout, so their returns bootstrap from these values.
        actor.value(samples, slots, listNewestSlots(batch.parked));
        timer.lap(InferenceTimer.Part.FINISH_ROLLOUT);

        int count = listNewestSlots(acting);
        actor.sampleAndValue(samples, slots, count, streams);
        for (int i = 0; i < count; i++) storage.setVersion(slots[i], version);
        // This comes last, because a submitted shard may at once be with another inference worker.
        for (int i = 0; i < acting.size(); i++) submitActions(acting.get(i).worker);
        timer.lap(InferenceTimer.Part.STEP_POLICY);
        timer.endBatch();
    }

    private void receive(ShardHandle shard) {
        EnvState state = shard.worker.await();
        timer.lap(InferenceTimer.Part.STEP_ENV);
        if (!shard.parked) {
            boolean episodeEnded = storeResults(shard.worker, state);
            shard.timings.sample(shard.worker, episodeEnded);
        }
        timer.lap(InferenceTimer.Part.UPDATE_STORAGE);
        for (int row = 0; row < shard.worker.rows(); row++) {
            int trajectory = trajectory(shard.worker, row);
            samples.observations().copyRows(storage.newestSlot(trajectory), state.observations(), row, 1);
            samples.copyState(storage.spareSlot(trajectory), storage.newestSlot(trajectory));
        }
        timer.lap(InferenceTimer.Part.BATCH_OBS);
    }

    /**
     * Stores the rewards and outcomes of a shard's step in the slots of the actions that caused them, and gives its
     * rows new slots. Returns whether any episode ended.
     */
    private boolean storeResults(ShardWorker shard, EnvState state) {
        int truncated = 0;
        for (int row = 0; row < shard.rows(); row++) {
            int slot = storage.newestSlot(trajectory(shard, row));
            experience.record(slot, state.reward(row), state.duration(row), state.outcome(row));
            shared.episodes().record(shard, state, row);
            if (state.outcome(row) == Outcome.TRUNCATED) {
                int spare = storage.spareSlot(trajectory(shard, row));
                samples.observations().copyRows(spare, Objects.requireNonNull(state.finalObservations()), row, 1);
                truncatedSlots[truncated] = slot;
                slots[truncated++] = spare;
            }
        }
        if (truncated > 0) actor.value(samples, slots, truncated);
        for (int i = 0; i < truncated; i++) experience.finalValues()[truncatedSlots[i]] = samples.values()[slots[i]];

        // Recurrent states are cleared only now, because the values above needed them.
        boolean episodeEnded = false;
        for (int row = 0; row < shard.rows(); row++) {
            if (state.outcome(row) == Outcome.RUNNING) continue;
            samples.clearState(storage.spareSlot(trajectory(shard, row)));
            episodeEnded = true;
        }
        storage.advance(trajectory(shard, 0), shared.layout().trajectories(shard.rows()));
        return episodeEnded;
    }

    /** Fills {@link #slots} and {@link #streams} for all rows of these shards, and returns their count. */
    private int listNewestSlots(List<ShardHandle> shards) {
        int count = 0;
        for (int i = 0; i < shards.size(); i++) {
            ShardWorker shard = shards.get(i).worker;
            for (int row = 0; row < shard.rows(); row++) {
                streams[count] = shared.streams().get(trajectory(shard, row));
                slots[count++] = storage.newestSlot(trajectory(shard, row));
            }
        }
        return count;
    }

    private void submitActions(ShardWorker shard) {
        for (int row = 0; row < shard.rows(); row++) {
            actor.deliver(samples, storage.newestSlot(trajectory(shard, row)), shard.actions(), row);
        }
        shard.submit();
    }

    /** The row of the storage that belongs to a row of a shard. */
    private int trajectory(ShardWorker shard, int row) {
        return shared.layout().trajectory(shard.firstRow() + row, 0);
    }
}
