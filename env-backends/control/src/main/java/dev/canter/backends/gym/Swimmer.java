package dev.canter.backends.gym;

import java.util.List;

/** Three links in a viscous fluid. Its positions start with x, y and heading. */
public final class Swimmer extends Task {
    private Swimmer(GymSetup rig, int substeps) {
        super(rig, substeps);
    }

    @Override
    List<View> observation() {
        return List.of(positions.from(2), velocities);
    }

    @Override
    List<Term> rewards() {
        return List.of(forward(1), controlCost(1e-4));
    }

    /** Provides {@code Swimmer-v5}. */
    public static final class Factory extends GymFactory {
        public Factory() {
            super(
                    new Definition(
                            "Swimmer-v5",
                            "Swim with three links through a thick fluid.",
                            "swimmer.xml",
                            4,
                            3,
                            Start.uniform(0.1)),
                    Swimmer::new);
        }
    }
}
