package dev.canter.backends.gym;

import dev.canter.env.sim.ResetBatch;
import dev.canter.env.sim.SimModel;
import java.util.random.RandomGenerator;

/** How far an episode's start lies from the model's rest. Positions are always uniform within +-{@code scale}. */
record Start(double scale, boolean normalVelocities) {
    static Start uniform(double scale) {
        return new Start(scale, false);
    }

    static Start withNormalVelocities(double scale) {
        return new Start(scale, true);
    }

    void draw(RandomGenerator random, SimModel model, ResetBatch batch, int entry) {
        for (int i = 0; i < model.nq(); i++) batch.qpos()[entry * model.nq() + i] += uniform(random);
        for (int i = 0; i < model.nv(); i++) {
            batch.qvel()[entry * model.nv() + i] = normalVelocities ? scale * random.nextGaussian() : uniform(random);
        }
    }

    private double uniform(RandomGenerator random) {
        return scale * (2 * random.nextDouble() - 1);
    }
}
