package dev.canter.backends.classic;

import dev.canter.env.Action;
import dev.canter.env.Env;
import dev.canter.env.Step;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;

/** The car with a throttle. Arriving earns 100, and every step costs a tenth of the throttle's square. */
public final class MountainCarContinuous extends ValleyCar {
    /** Provides {@code MountainCarContinuous-v0}. */
    public static final class Factory extends PlainFactory {
        public Factory() {
            super("MountainCarContinuous-v0", "Rock a weak car out of a valley, with as little effort as possible.");
        }

        @Override
        Env newEnv() {
            return new MountainCarContinuous();
        }
    }

    private static final EnvSpec SPEC = EnvSpec.of(ObservationSpace.vector(2), ActionSpace.continuous(1, -1, 1))
            .withTimeLimit(999);
    private static final double POWER = 0.0015;
    private static final double GOAL = 0.45;

    MountainCarContinuous() {
        super(GOAL);
    }

    @Override
    public EnvSpec spec() {
        return SPEC;
    }

    @Override
    public void step(Action action, Step step) {
        double throttle = action.continuous();
        boolean arrived = drive(Math.clamp(throttle, -1, 1) * POWER);
        if (arrived) step.terminate();
        step.reward((arrived ? 100 : 0) - 0.1 * throttle * throttle);
    }
}
