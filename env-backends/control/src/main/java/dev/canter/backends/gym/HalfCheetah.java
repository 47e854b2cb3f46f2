package dev.canter.backends.gym;

import java.util.List;

/** A two-legged runner in a plane, which cannot fail. Its positions start with x, z and pitch. */
public final class HalfCheetah extends Task {
    private HalfCheetah(GymSetup rig, int substeps) {
        super(rig, substeps);
    }

    @Override
    List<View> observation() {
        return List.of(positions.from(1), velocities);
    }

    @Override
    List<Term> rewards() {
        return List.of(forward(1), controlCost(0.1));
    }

    /** Provides {@code HalfCheetah-v5}. */
    public static final class Factory extends GymFactory {
        public Factory() {
            super(
                    new Definition(
                            "HalfCheetah-v5",
                            "Run on two legs in a plane.",
                            "half_cheetah.xml",
                            5,
                            3,
                            Start.withNormalVelocities(0.1)),
                    HalfCheetah::new);
        }
    }
}
