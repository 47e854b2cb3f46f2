package dev.canter.backends.gym;

import dev.canter.backends.mujoco.Quantity;
import dev.canter.env.sim.PhysicsParameter;
import java.util.Arrays;
import java.util.List;

/** A figure with arms and legs on a free torso. It observes each body but the world, and each joint but the root. */
public final class Humanoid extends Task {
    private final List<View> observation;
    private final View centers;
    private final View contacts;
    private final double[] masses;
    private final double totalMass;

    private Humanoid(GymSetup rig, int substeps) {
        super(rig, substeps);
        centers = rig.view(Quantity.BODY_CENTER);
        contacts = rig.view(Quantity.EXTERNAL_FORCE);
        masses = rig.backend().parameter(PhysicsParameter.BODY_MASS, 0);
        totalMass = Arrays.stream(masses).sum();
        observation = List.of(
                positions.from(2),
                velocities,
                rig.view(Quantity.BODY_INERTIA).from(10),
                rig.view(Quantity.BODY_VELOCITY).from(6),
                rig.view(Quantity.JOINT_ACTUATION).from(6),
                contacts.from(6));
    }

    @Override
    List<View> observation() {
        return observation;
    }

    @Override
    List<Term> rewards() {
        Term contactCost = new Term("reward_contact", row -> -Math.min(5e-7 * contacts.sumOfSquares(row), 10));
        return List.of(forward(1.25), controlCost(0.1), contactCost, survival(5));
    }

    @Override
    boolean isHealthy(int row) {
        double height = positions.get(row, 2);
        return height > 1 && height < 2;
    }

    /** That of the centre of mass. */
    @Override
    double progress(int row) {
        double moment = 0;
        for (int body = 0; body < masses.length; body++) moment += masses[body] * centers.get(row, 3 * body);
        return moment / totalMass;
    }

    /** Provides {@code Humanoid-v5}. */
    public static final class Factory extends GymFactory {
        public Factory() {
            super(
                    new Definition(
                            "Humanoid-v5",
                            "Walk with 17 joints without falling.",
                            "humanoid.xml",
                            5,
                            6,
                            Start.uniform(0.01)),
                    Humanoid::new);
        }
    }
}
