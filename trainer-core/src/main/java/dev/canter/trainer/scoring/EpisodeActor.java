package dev.canter.trainer.scoring;

import dev.canter.common.RandomStream;
import dev.canter.env.space.Actions;
import dev.canter.env.space.Observations;
import dev.canter.policy.Actor;
import dev.canter.policy.Policy;
import dev.canter.policy.Samples;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Acts with a policy in numbered episodes, so that an episode goes alike in any slot and beside any others. */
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

    /** Clears a slot's memory, and gives it the random stream of the episode. */
    void begin(int slot, long episode) {
        samples.clearState(slot);
        streams[slot].reseed(seed, RandomStream.Purpose.EVALUATION_ACTIONS, episode, 0);
    }

    void see(int firstSlot, Observations observations, int rows) {
        samples.observations().copyRows(firstSlot, observations, 0, rows);
    }

    void choose() {
        if (sampled) {
            actor.sample(samples, slots, slots.length, streams);
        } else {
            actor.chooseGreedily(samples, slots, slots.length);
        }
    }

    void deliver(int firstSlot, Actions actions) {
        for (int row = 0; row < actions.rows(); row++) actor.deliver(samples, firstSlot + row, actions, row);
    }
}
