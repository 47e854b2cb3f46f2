package dev.canter.backends.gym;

import dev.canter.env.sim.ResetBatch;
import dev.canter.env.sim.SimModel;
import java.util.random.RandomGenerator;

/**
 * The noise on an episode's initial state. That on positions is uniform within plus and minus {@code scale}. That on
 * velocities is the same, or normal with {@code scale} as its standard deviation.
 */
record ResetNoise(double scale, boolean normalVelocities) {
    static ResetNoise uniform(double scale) {
        return new ResetNoise(scale, false);
    }

    static ResetNoise withNormalVelocities(double scale) {
        return new ResetNoise(scale, true);
    }

    void apply(RandomGenerator random, SimModel model, ResetBatch batch, int entry) {
        for (int i = 0; i < model.nq(); i++) batch.qpos()[entry * model.nq() + i] += uniform(random);
        for (int i = 0; i < model.nv(); i++) {
            batch.qvel()[entry * model.nv() + i] = normalVelocities ? scale * random.nextGaussian() : uniform(random);
        }
    }

    private double uniform(RandomGenerator random) {
        return scale * (2 * random.nextDouble() - 1);
    }
}
