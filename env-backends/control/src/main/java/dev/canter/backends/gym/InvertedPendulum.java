package dev.canter.backends.gym;

import java.util.List;

/** A pole on a cart. Its positions are the cart's and the pole's angle. */
public final class InvertedPendulum extends Task {
    private InvertedPendulum(GymSetup rig, int substeps) {
        super(rig, substeps);
    }

    @Override
    List<View> observation() {
        return List.of(positions, velocities);
    }

    @Override
    List<Term> rewards() {
        return List.of(survival(1));
    }

    @Override
    boolean isHealthy(int row) {
        return Math.abs(positions.get(row, 1)) <= 0.2;
    }

    /** Provides {@code InvertedPendulum-v5}. */
    public static final class Factory extends GymFactory {
        public Factory() {
            super(
                    new Definition(
                            "InvertedPendulum-v5",
                            "Balance a pole on a cart with a continuous force.",
                            "inverted_pendulum.xml",
                            2,
                            2,
                            Start.uniform(0.01)),
                    InvertedPendulum::new);
        }
    }
}
