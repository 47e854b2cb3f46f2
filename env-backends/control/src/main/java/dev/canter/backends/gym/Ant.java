package dev.canter.backends.gym;

import dev.canter.backends.mujoco.Quantity;
import java.util.List;

/** Four legs on a free torso, which is the first body after the world. */
public final class Ant extends Task {
    private final View torso;
    private final View contacts;

    private Ant(GymSetup rig, int substeps) {
        super(rig, substeps);
        torso = rig.view(Quantity.BODY_POSITION).from(3);
        contacts = rig.view(Quantity.EXTERNAL_FORCE).within(1);
    }

    @Override
    List<View> observation() {
        return List.of(positions.from(2), velocities, contacts.from(6));
    }

    @Override
    List<Term> rewards() {
        Term contactCost = new Term("reward_contact", row -> -5e-4 * contacts.sumOfSquares(row));
        return List.of(forward(1), controlCost(0.5), contactCost, survival(1));
    }

    @Override
    boolean isHealthy(int row) {
        double height = positions.get(row, 2);
        return height >= 0.2 && height <= 1;
    }

    @Override
    double progress(int row) {
        return torso.get(row, 0);
    }

    /** Provides {@code Ant-v5}. */
    public static final class Factory extends GymFactory {
        public Factory() {
            super(
                    new Definition("Ant-v5", "Run on four legs.", "ant.xml", 5, 6, Start.withNormalVelocities(0.1)),
                    Ant::new);
        }
    }
}
