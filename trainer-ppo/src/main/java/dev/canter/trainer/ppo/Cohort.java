package dev.canter.trainer.ppo;

import dev.canter.common.RandomStream;
import dev.canter.env.EnvState;
import dev.canter.env.Outcome;
import dev.canter.env.space.Observations;
import dev.canter.policy.Actor;
import dev.canter.policy.Samples;
import dev.canter.policy.agent.internal.AgentLayout;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.learning.RolloutStorage;
import dev.canter.trainer.spi.ShardWorker;
import dev.canter.trainer.spi.TrainerContext;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * Adjacent shards whose actions are chosen in one batch. It copies their observations and results into the storage, and
 * sends them the policy's actions. Only the thread of its {@link Lane} uses it.
 */
final class Cohort {
    private final ShardWorker[] shards;
    private final TrainerContext context;
    private final AgentLayout layout;
    private final RolloutStorage storage;
    private final RecurrentStates states;
    private final Experience experience;
    private final Samples samples;
    private final Actor actor;

    // The inference batch, with one entry for each row of the cohort.
    private final int[] trajectories;
    private final RandomStream[] streams;
    private final int[] slots;

    /** The slots of the steps that truncated an episode, while {@link #slots} holds those of the last observations. */
    private final int[] truncatedSlots;

    Cohort(
            List<ShardWorker> shards,
            TrainerContext context,
            AgentLayout layout,
            RolloutStorage storage,
            RecurrentStates states) {
        this.shards = shards.toArray(ShardWorker[]::new);
        this.context = context;
        this.layout = layout;
        this.storage = storage;
        this.states = states;
        experience = storage.experience();
        samples = experience.samples();
        int rows = shards.stream().mapToInt(ShardWorker::rows).sum();
        actor = context.agent().policy().newActor(rows);
        trajectories = new int[rows];
        Arrays.setAll(trajectories, i -> layout.trajectory(this.shards[0].firstRow() + i, 0));
        streams = new RandomStream[rows];
        Arrays.setAll(streams, _ -> new RandomStream(context.config().run().seed(), RandomStream.Purpose.ACTIONS, 0));
        slots = new int[rows];
        truncatedSlots = new int[rows];
    }

    int rows() {
        return slots.length;
    }

    /** Seeds each row's random stream from the number of the update, so that a resume has no stream to restore. */
    void beginRollout() {
        long seed = context.config().run().seed();
        long update = context.updates().getAsLong();
        for (int i = 0; i < streams.length; i++) {
            int globalTrajectory = layout.trajectory(context.globalRow(shards[0].firstRow() + i), 0);
            streams[i].reseed(seed, RandomStream.Purpose.ACTIONS, globalTrajectory, update);
            states.beginRollout(trajectories[i]);
        }
    }

    /** Chooses and submits the actions of a step. */
    void act(int step) {
        storeObservations(step);
        actor.sampleAndValue(samples, slots, slots.length, streams);
        int i = 0;
        for (ShardWorker shard : shards) {
            for (int row = 0; row < shard.rows(); row++) actor.deliver(samples, slots[i++], shard.actions(), row);
            shard.submit();
        }
    }

    void awaitStep() {
        for (ShardWorker shard : shards) shard.await();
    }

    /** Stores the rewards and outcomes of a step, and for each truncated episode the value of its last observation. */
    void storeResults(int step) {
        int i = 0;
        int truncated = 0;
        for (ShardWorker shard : shards) {
            EnvState state = shard.await();
            for (int row = 0; row < shard.rows(); row++) {
                int trajectory = trajectories[i++];
                int slot = storage.slot(trajectory, step);
                Outcome outcome = state.outcome(row);
                experience.record(slot, state.reward(row), state.duration(row), outcome);
                context.episodes().record(shard, state, row);
                if (outcome != Outcome.RUNNING) states.endEpisode(trajectory, step);
                if (outcome == Outcome.TRUNCATED) {
                    int spare = storage.spareSlot(trajectory);
                    samples.observations().copyRows(spare, Objects.requireNonNull(state.finalObservations()), row, 1);
                    truncatedSlots[truncated] = slot;
                    slots[truncated++] = spare;
                }
            }
        }
        if (truncated > 0) actor.value(samples, slots, truncated);
        for (int k = 0; k < truncated; k++) experience.finalValues()[truncatedSlots[k]] = samples.values()[slots[k]];
    }

    /** Ends the rollout after this many steps, and computes the values of the observations that follow them. */
    void endRollout(int steps) {
        storeObservations(steps);
        actor.value(samples, slots, slots.length);
        for (int trajectory : trajectories) states.endRollout(trajectory, steps);
    }

    /** Copies the shards' observations into the slots of a step, and lists those slots in {@link #slots}. */
    private void storeObservations(int step) {
        int i = 0;
        for (ShardWorker shard : shards) {
            Observations observations = shard.await().observations();
            for (int row = 0; row < shard.rows(); row++, i++) {
                slots[i] = storage.slot(trajectories[i], step);
                samples.observations().copyRows(slots[i], observations, row, 1);
            }
        }
    }
}
