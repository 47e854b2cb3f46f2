package dev.canter.policy.ppo;

import dev.canter.policy.learning.Experience;

/** The minibatch being learned from, and the settings of its loss. Set by one thread, then read by many. */
final class Minibatch {
    final Experience experience;

    /** The slots of the whole epoch; this minibatch is the range from {@code from} to {@code to}. */
    final int[] slots;

    /** For each entry of the slots, whether it is the next step of the sequence before it. */
    final boolean[] continues;

    int from;
    int to;
    double clip;
    double entropyWeight;

    /** One over the samples on all ranks, which makes the summed gradient that of a mean. */
    double scale;

    double advantageMean;
    double advantageScale = 1;

    Minibatch(Experience experience) {
        this.experience = experience;
        slots = new int[experience.samples().slots()];
        continues = new boolean[slots.length];
    }

    /** The standardised advantage of a slot. */
    double advantage(int slot) {
        return (experience.advantages()[slot] - advantageMean) * advantageScale;
    }
}
