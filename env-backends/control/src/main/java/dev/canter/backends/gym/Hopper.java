package dev.canter.backends.gym;

import java.util.List;

/** One leg in a plane. Its positions start with x, z and pitch. */
public final class Hopper extends Task {
    private final View angles = positions.from(2);

    private Hopper(GymSetup rig, int substeps) {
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
        return positions.get(row, 1) > 0.7
                && Math.abs(positions.get(row, 2)) < 0.2
                && angles.isSmallerThan(row, 100)
                && velocities.isSmallerThan(row, 100);
    }

    /** Provides {@code Hopper-v5}. */
    public static final class Factory extends GymFactory {
        public Factory() {
            super(
                    new Definition(
                            "Hopper-v5", "Hop on one leg without falling.", "hopper.xml", 4, 3, Start.uniform(0.005)),
                    Hopper::new);
        }
    }
}
