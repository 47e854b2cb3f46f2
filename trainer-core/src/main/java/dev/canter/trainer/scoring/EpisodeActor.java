package dev.canter.trainer.scoring;

import dev.canter.common.RandomStream;
import dev.canter.env.space.Actions;
import dev.canter.env.space.Observations;
import dev.canter.policy.Actor;
import dev.canter.policy.Policy;
import dev.canter.policy.Samples;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Chooses a policy's actions for rows that play numbered episodes. Each row uses one slot of the actor's batch. Memory
 * and random stream are set from the episode's number, so an episode gets the same actions in any slot.
 */
final class EpisodeActor {
    private final Actor actor;
    private final Samples samples;
    private final int[] slots;
    private final RandomStream[] streams;
    private final long seed;
    private final boolean sampled;

    EpisodeActor(Policy policy, int rows, long seed, boolean sampled) {
        this.seed = seed;
        this.sampled = sampled;
        actor = policy.newActor(rows);
        samples = new Samples(policy.spec(), rows, false);
        slots = IntStream.range(0, rows).toArray();
        streams = new RandomStream[rows];
        Arrays.setAll(streams, _ -> new RandomStream(seed, RandomStream.Purpose.EVALUATION_ACTIONS, 0));
    }

    /** Clears the slot's recurrent state, and seeds its random stream for the episode. */
    void beginEpisode(int slot, long episode) {
        samples.clearState(slot);
        streams[slot].reseed(seed, RandomStream.Purpose.EVALUATION_ACTIONS, episode, 0);
    }

    void setObservations(int firstSlot, Observations observations, int rows) {
        samples.observations().copyRows(firstSlot, observations, 0, rows);
    }

    void chooseActions() {
        if (sampled) {
            actor.sample(samples, slots, slots.length, streams);
        } else {
            actor.chooseGreedily(samples, slots, slots.length);
        }
    }

    void copyActions(int firstSlot, Actions actions) {
        for (int row = 0; row < actions.rows(); row++) actor.deliver(samples, firstSlot + row, actions, row);
    }
}
