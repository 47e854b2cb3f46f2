package dev.canter.trainer.ppo;

import dev.canter.common.RandomStream;
import dev.canter.env.EnvState;
import dev.canter.env.Outcome;
import dev.canter.env.space.Observations;
import dev.canter.policy.Actor;
import dev.canter.policy.Samples;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.learning.RolloutStorage;
import dev.canter.trainer.spi.ShardWorker;
import dev.canter.trainer.spi.TrainerContext;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Adjacent shards whose actions are chosen in one batch. It carries their steps into the storage. */
final class Cohort {
    private final ShardWorker[] shards;
    private final TrainerContext context;
    private final RolloutStorage storage;
    private final RowStates states;
    private final Experience experience;
    private final Samples samples;
    private final Actor actor;
    private final int firstRow;
    private final RandomStream[] streams;
    private final int[] slots;
    private final int[] truncatedRows;

    Cohort(List<ShardWorker> shards, TrainerContext context, RolloutStorage storage, RowStates states) {
        this.states = states;
        this.shards = shards.toArray(ShardWorker[]::new);
        this.context = context;
        this.storage = storage;
        experience = storage.experience();
        samples = experience.samples();
        firstRow = shards.getFirst().firstRow();
        int rows = shards.stream().mapToInt(ShardWorker::rows).sum();
        actor = context.agent().policy().newActor(rows);
        streams = new RandomStream[rows];
        Arrays.setAll(streams, _ -> new RandomStream(context.config().run().seed(), RandomStream.Purpose.ACTIONS, 0));
        slots = new int[rows];
        truncatedRows = new int[rows];
    }

    int rows() {
        return slots.length;
    }

    /** Gives each row the stream of this update, so that a resume has none to restore. */
    void begin() {
        long seed = context.config().run().seed();
        long update = context.updates().getAsLong();
        for (int i = 0; i < streams.length; i++) {
            streams[i].reseed(seed, RandomStream.Purpose.ACTIONS, context.globalRow(firstRow + i), update);
            states.beginRollout(firstRow + i);
        }
    }

    /** Chooses and submits the actions of a step. */
    void act(int step) {
        observe(step);
        actor.sampleAndValue(samples, slots, slots.length, streams);
        for (ShardWorker shard : shards) {
            int first = shard.firstRow() - firstRow;
            for (int row = 0; row < shard.rows(); row++) {
                actor.deliver(samples, slots[first + row], shard.actions(), row);
            }
            shard.submit();
        }
    }

    /** Ends the rollout after so many steps, and values the observations that follow them. */
    void end(int steps) {
        observe(steps);
        actor.value(samples, slots, slots.length);
        for (int i = 0; i < slots.length; i++) states.endRollout(firstRow + i, steps);
    }

    void await() {
        for (ShardWorker shard : shards) shard.await();
    }

    /** Stores what came of a step, and for episodes that were cut, the value of their last observation. */
    void record(int step) {
        int truncated = 0;
        for (ShardWorker shard : shards) {
            EnvState state = shard.await();
            for (int row = 0; row < shard.rows(); row++) {
                int ownRow = shard.firstRow() + row;
                Outcome outcome = state.outcome(row);
                experience.record(storage.slot(ownRow, step), state.reward(row), state.duration(row), outcome);
                context.episodes().record(shard, state, row);
                if (outcome == Outcome.RUNNING) continue;
                states.endEpisode(ownRow, step);
                if (outcome == Outcome.TRUNCATED) {
                    truncatedRows[truncated] = ownRow;
                    slots[truncated] = storage.spareSlot(ownRow);
                    samples.observations()
                            .copyRows(slots[truncated++], Objects.requireNonNull(state.finalObservations()), row, 1);
                }
            }
        }
        if (truncated > 0) valueEndings(step, truncated);
    }

    private void valueEndings(int step, int count) {
        actor.value(samples, slots, count);
        for (int i = 0; i < count; i++) {
            experience.finalValues()[storage.slot(truncatedRows[i], step)] = samples.values()[slots[i]];
        }
    }

    private void observe(int step) {
        for (ShardWorker shard : shards) {
            Observations observations = shard.await().observations();
            for (int row = 0; row < shard.rows(); row++) {
                int slot = storage.slot(shard.firstRow() + row, step);
                slots[shard.firstRow() - firstRow + row] = slot;
                samples.observations().copyRows(slot, observations, row, 1);
            }
        }
    }
}
