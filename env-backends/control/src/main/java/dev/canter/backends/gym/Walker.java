package dev.canter.backends.gym;

import java.util.List;

/** Two legs and a torso in a plane. Its positions start with x, z and pitch. */
public final class Walker extends Task {
    private Walker(GymSetup rig, int substeps) {
        super(rig, substeps);
    }

    @Override
    List<View> observation() {
        return List.of(positions.from(1), velocities.within(10));
    }

    @Override
    List<Term> rewards() {
        return List.of(forward(1), controlCost(1e-3), survival(1));
    }

    @Override
    boolean isHealthy(int row) {
        double height = positions.get(row, 1);
        return height > 0.8 && height < 2 && Math.abs(positions.get(row, 2)) < 1;
    }

    /** Provides {@code Walker2d-v5}. */
    public static final class Factory extends GymFactory {
        public Factory() {
            super(
                    new Definition(
                            "Walker2d-v5",
                            "Walk upright in a plane without falling.",
                            "walker2d_v5.xml",
                            4,
                            3,
                            Start.uniform(0.005)),
                    Walker::new);
        }
    }
}
