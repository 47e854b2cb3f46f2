package dev.canter.backends.arm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.canter.backends.BuiltInEnvs;
import dev.canter.env.EnvOptions;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.PhysicsParameter;
import dev.canter.env.sim.Quaternions;
import dev.canter.env.sim.ResetBatch;
import dev.canter.env.sim.SimBackend;
import dev.canter.env.sim.TrackedBodies;
import dev.canter.env.space.Actions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PlanarArmTest {
    private static final double[] NO_CONTROL = new double[2];

    private static SimBackend arm(double timestep, boolean servos) {
        return SimBackend.of(new PlanarArm(timestep, servos), 1, 1);
    }

    private static void start(
            SimBackend arm, double[] qpos, double[] qvel, Map<PhysicsParameter, double[]> parameters) {
        arm.materialize();
        var batch = new ResetBatch(arm.model(), 1);
        batch.add(0);
        System.arraycopy(qpos, 0, batch.qpos(), 0, 2);
        System.arraycopy(qvel, 0, batch.qvel(), 0, 2);
        parameters.forEach(
                (parameter, values) -> System.arraycopy(values, 0, batch.randomize(0, parameter), 0, values.length));
        arm.setState(batch);
    }

    private static double[] of(double... values) {
        return values;
    }

    @Test
    void withoutLossesASwingUnderTiltedGravityKeepsItsEnergy() {
        SimBackend arm = arm(1e-5, false);
        TrackedBodies bodies = arm.track(ArmModel.UPPER_ARM, ArmModel.FOREARM, ArmModel.TIP);
        start(
                arm,
                of(-0.5, 0.7),
                of(1, -2),
                Map.of(
                        PhysicsParameter.GRAVITY, of(0, -9.81, 0),
                        PhysicsParameter.DOF_DAMPING, of(0, 0),
                        PhysicsParameter.DOF_ARMATURE, of(0, 0),
                        PhysicsParameter.BODY_IPOS, of(0, 0, 0, 0.2, 0.05, 0, 0.3, -0.04, 0, 0.02, 0.03, 0)));
        double before = energy(arm, bodies);

        arm.step(NO_CONTROL, 60_000);

        assertThat(arm.view(Field.QPOS)[0]).isLessThan(-1.5);
        assertThat(energy(arm, bodies)).isCloseTo(before, within(1e-3));
    }

    /** From the tracked bodies alone, so it tests those too. */
    private static double energy(SimBackend arm, TrackedBodies bodies) {
        double energy = 0;
        double[] center = new double[3];
        for (int i = 0; i < 3; i++) {
            int body = bodies.bodies()[i];
            Quaternions.rotate(
                    bodies.quaternions(), 4 * i, arm.parameter(PhysicsParameter.BODY_IPOS, 0), 3 * body, center, 0);
            double spin = bodies.angularVelocities()[3 * i + 2];
            double vx = bodies.linearVelocities()[3 * i] - spin * center[1];
            double vy = bodies.linearVelocities()[3 * i + 1] + spin * center[0];
            double height = bodies.positions()[3 * i + 1] + center[1];
            energy += arm.parameter(PhysicsParameter.BODY_MASS, 0)[body] * ((vx * vx + vy * vy) / 2 + 9.81 * height)
                    + arm.parameter(PhysicsParameter.BODY_INERTIA, 0)[3 * body + 2] * spin * spin / 2;
        }
        return energy;
    }

    @Test
    void aServoYieldsToAForceAtTheTipAsItsGainsSay() {
        SimBackend arm = arm(0.005, true);
        double[] torques = arm.view(Field.ACTUATOR_FORCE);
        start(arm, of(0, 0), of(0, 0), Map.of(PhysicsParameter.KP, of(90, 40)));
        double[] wrenches = new double[6 * ArmModel.BODIES];
        wrenches[6 * ArmModel.TIP + 1] = 1;
        arm.setBodyWrenches(wrenches);

        arm.step(NO_CONTROL, 2_000);

        assertThat(torques).containsExactly(of(-0.9, -0.4), within(1e-3));
        assertThat(arm.view(Field.QPOS)).containsExactly(of(0.01, 0.01), within(1e-5));
    }

    @Test
    void dryFrictionHoldsAJointUntilItsTorqueIsGreater() {
        SimBackend arm = arm(0.01, false);
        start(arm, of(0, 1.5), of(0, 0), Map.of(PhysicsParameter.DOF_FRICTION_LOSS, of(2, 2)));

        arm.setJointForces(of(1.9, 0));
        arm.step(NO_CONTROL, 100);
        assertThat(arm.view(Field.QPOS)).containsExactly(of(0, 1.5), within(1e-3));

        arm.setJointForces(of(3.5, 0));
        arm.step(NO_CONTROL, 1_000);
        assertThat(arm.view(Field.QVEL)).containsExactly(of(1, 0), within(1e-3));
    }

    @Test
    void theElbowStopsAtItsLimit() {
        SimBackend arm = arm(0.01, false);
        start(arm, of(0, 0), of(0, 0), Map.of());

        arm.step(of(0, 5), 300);

        assertThat(arm.view(Field.QPOS)[1]).isCloseTo(ArmModel.ELBOW_LIMIT, within(1e-9));
    }

    @Test
    void anArmWithoutMassIsReportedAsDiverged() {
        SimBackend arm = arm(0.01, false);
        start(
                arm,
                of(0, 0),
                of(0, 0),
                Map.of(
                        PhysicsParameter.BODY_MASS, new double[5],
                        PhysicsParameter.BODY_INERTIA, new double[15],
                        PhysicsParameter.DOF_ARMATURE, of(0, 0),
                        PhysicsParameter.DOF_DAMPING, of(0, 0),
                        PhysicsParameter.DOF_FRICTION_LOSS, of(1, 1)));

        arm.step(of(1, 1), 2);

        assertThat(arm.divergence(0)).contains("diverged");
    }

    @Test
    void threadsAndAsynchronyDoNotAlterTheTask() {
        assertThat(rewards(Map.of("env.max_payload", 1, "env.sim_threads", 3, "env.asynchronous", true)))
                .isEqualTo(rewards(Map.of("env.max_payload", 1)))
                .isNotEqualTo(rewards(Map.of()));
    }

    private static List<Float> rewards(Map<String, ?> settings) {
        try (VectorEnv env = BuiltInEnvs.create("reacher", settings, new Shard(5, new EnvOptions(1)))) {
            var actions = new Actions(env.spec().actions(), 5);
            List<Float> rewards = new ArrayList<>();
            for (int step = 0; step < 150; step++) {
                Arrays.fill(actions.continuous(), step % 7 / 3f - 0.8f);
                rewards.add(env.step(actions).reward(step % 5));
            }
            return rewards;
        }
    }
}
