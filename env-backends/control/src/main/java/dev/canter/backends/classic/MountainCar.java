package dev.canter.backends.classic;

import dev.canter.env.Action;
import dev.canter.env.Env;
import dev.canter.env.Step;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;

/** The car that pushes left, coasts or pushes right. Every step costs 1. */
public final class MountainCar extends ValleyCar {
    /** Provides {@code MountainCar-v0}. */
    public static final class Factory extends PlainFactory {
        public Factory() {
            super("MountainCar-v0", "Rock a weak car out of a valley, in as few steps as possible.");
        }

        @Override
        Env newEnv() {
            return new MountainCar();
        }
    }

    private static final EnvSpec SPEC =
            EnvSpec.of(ObservationSpace.vector(2), ActionSpace.discrete(3)).withTimeLimit(200);
    private static final double POWER = 0.001;
    private static final double GOAL = 0.5;

    MountainCar() {
        super(GOAL);
    }

    @Override
    public EnvSpec spec() {
        return SPEC;
    }

    @Override
    public void step(Action action, Step step) {
        if (drive((action.discrete() - 1) * POWER)) step.terminate();
        step.reward(-1);
    }
}
