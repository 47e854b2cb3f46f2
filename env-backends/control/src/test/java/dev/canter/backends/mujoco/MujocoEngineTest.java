package dev.canter.backends.mujoco;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.canter.env.sim.Field;
import dev.canter.env.sim.PhysicsParameter;
import dev.canter.env.sim.Quaternions;
import dev.canter.env.sim.ResetBatch;
import dev.canter.env.sim.SimBackend;
import dev.canter.env.sim.SimModel;
import dev.canter.env.sim.TrackedBodies;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MujocoEngineTest {
    @BeforeEach
    void needsMujoco() {
        TestModels.assumeInstalled();
    }

    @Test
    void describesItsModel() {
        SimModel model = Mujoco.engine("tumbler", TestModels.TUMBLER, 0).model();

        assertThat(model.timestep()).isEqualTo(0.004);
        assertThat(model.bodies()).containsExactly("world", "trunk", "limb", "crate", "target");
        assertThat(model.joints().get(1))
                .isEqualTo(new SimModel.Joint("hip", SimModel.JointType.HINGE, 2, 7, 6, -Math.PI / 3, Math.PI / 3));
        assertThat(model.actuators())
                .containsExactly(
                        new SimModel.Actuator("servo", 1, -1, 1, 8, 0.2),
                        new SimModel.Actuator("late", 1, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, 0, 0));
        assertThat(model.sensor("angle")).isEqualTo(new SimModel.Sensor("angle", 3, 1));
        assertThat(model.sites()).containsExactly("imu");
        assertThat(model.site("imu")).isZero();
        assertThat(model.geoms().get(model.geom("limb")).body()).isEqualTo(2);
        assertThat(model.keyframe("high")).startsWith(0.0, 0.0, 1.0);
        assertThat(model.rest().mocap()).containsExactly(0.0, 2.0, 1.0, 1.0, 0.0, 0.0, 0.0);
        assertThat(model.defaults()).containsOnlyKeys(PhysicsParameter.values());
    }

    @Test
    void aModelIsCompiledOnceForEachTimestep() {
        SimModel first = Mujoco.engine("tumbler", TestModels.TUMBLER, 0.001).model();

        assertThat(first.timestep()).isEqualTo(0.001);
        assertThat(Mujoco.engine("tumbler", TestModels.TUMBLER, 0.001).model()).isSameAs(first);
    }

    @Test
    void aRowIsTheSameAloneAndAmongOthersOnAnyWorkers() throws IOException {
        try (SimBackend crowd = TestModels.tumblers(7, 3)) {
            start(crowd, 0);
            TestModels.drive(crowd, 150);

            for (int row : List.of(0, 3, 6)) {
                try (SimBackend alone = TestModels.tumblers(1, 1)) {
                    start(alone, row);
                    TestModels.drive(alone, 150);
                    assertThat(TestModels.saved(alone, 0)).isEqualTo(TestModels.saved(crowd, row));
                }
            }
        }
    }

    @Test
    void aSavedRowContinuesExactlyAndAResetForgetsEverything() throws IOException {
        try (SimBackend first = TestModels.tumblers(2, 1);
                SimBackend second = TestModels.tumblers(1, 1);
                SimBackend fresh = TestModels.tumblers(1, 1)) {
            start(first, 0);
            TestModels.drive(first, 40);
            second.loadRow(0, new DataInputStream(new ByteArrayInputStream(TestModels.saved(first, 1))));
            TestModels.drive(first, 40);
            TestModels.drive(second, 40);
            assertThat(TestModels.saved(second, 0)).isEqualTo(TestModels.saved(first, 1));

            start(first, 0);
            start(fresh, 0);
            TestModels.drive(first, 40);
            TestModels.drive(fresh, 40);
            assertThat(TestModels.saved(first, 0)).isEqualTo(TestModels.saved(fresh, 0));
        }
    }

    /** Every row but the very first has all parameters of its own. */
    private static void start(SimBackend backend, int firstRow) {
        SimModel model = backend.model();
        var batch = new ResetBatch(model, backend.rows());
        for (int row = 0; row < backend.rows(); row++) {
            int entry = batch.add(row);
            batch.qvel()[entry * model.nv() + 3] = firstRow + row;
            if (firstRow + row == 0) continue;
            for (PhysicsParameter parameter : PhysicsParameter.values()) {
                if (parameter == PhysicsParameter.BODY_IQUAT) continue;
                double[] values = batch.randomize(entry, parameter);
                int width = parameter.width(model);
                for (int i = 0; i < width; i++) values[entry * width + i] *= 1 - 0.02 * (firstRow + row);
            }
        }
        backend.setState(batch);
    }

    @Test
    void trackedBodiesMatchTheFinalState() {
        try (SimBackend backend = TestModels.unbuilt(TestModels.TUMBLER, 2, 1)) {
            TrackedBodies trunk = backend.track(1);
            backend.materialize();
            backend.kick(1, new double[] {1, 0, 2, 3, -2, 1});
            TestModels.drive(backend, 5);

            double[] qpos = TestModels.view(backend, Field.QPOS, 1);
            double[] qvel = TestModels.view(backend, Field.QVEL, 1);
            Quaternions.rotate(qpos, 3, qvel, 3, qvel, 3);
            assertSecondRow(trunk.positions(), qpos, 0);
            assertSecondRow(trunk.quaternions(), qpos, 3);
            assertSecondRow(trunk.linearVelocities(), qvel, 0);
            assertSecondRow(trunk.angularVelocities(), qvel, 3);
        }
    }

    private static void assertSecondRow(double[] view, double[] state, int from) {
        int width = view.length / 2;
        assertThat(Arrays.copyOfRange(view, width, 2 * width))
                .containsExactly(Arrays.copyOfRange(state, from, from + width), within(1e-12));
    }

    @Test
    void theFloorCarriesWeightAndAppliedForces() {
        try (SimBackend backend = TestModels.tumblers(2, 1)) {
            double[] wrenches = new double[2 * 5 * 6];
            wrenches[(5 + 3) * 6] = 1.5;
            backend.setBodyWrenches(wrenches);
            double[] jointForces = new double[2 * 13];
            jointForces[13 + 9] = -4;
            backend.setJointForces(jointForces);
            TestModels.drive(backend, 100);

            assertThat(Arrays.copyOfRange(TestModels.view(backend, Field.CONTACT_FORCE, 0), 9, 12))
                    .containsExactly(new double[] {0, 0, 2 * 9.81}, within(1e-3));
            assertThat(Arrays.copyOfRange(TestModels.view(backend, Field.CONTACT_FORCE, 1), 9, 12))
                    .containsExactly(new double[] {-1.5, 0, 2 * 9.81 + 4}, within(1e-3));
        }
    }

    @Test
    void sensorsAreRightAtOnceAfterAReset() {
        try (SimBackend backend = TestModels.tumblers(2, 1)) {
            var batch = new ResetBatch(backend.model(), 2);
            batch.add(1);
            batch.qpos()[7] = 0.3;
            batch.qvel()[4] = 2;
            backend.setState(batch);

            assertThat(backend.view(Field.SENSOR_DATA)).containsExactly(0, 0, 0, 0, 0, 2, 0, 0.3);
            assertThat(TestModels.view(backend, Field.ACTUATOR_FORCE, 1)[0]).isCloseTo(-8 * 0.3, within(1e-12));
        }
    }

    @Test
    void steppingAndRandomisingAllocateNothing() {
        assumeTrue(System.getProperty("os.arch").matches("amd64|x86_64"), "other processors hand each call off");
        try (SimBackend backend = TestModels.tumblers(1, 1)) {
            var batch = new ResetBatch(backend.model(), 1);
            batch.addBaseMass(batch.add(0), 1);
            double[] controls = new double[2];
            var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
            // Only compiled code keeps its views of native memory off the heap.
            long least = Long.MAX_VALUE;
            for (int round = 0; round < 1_000 && least > 0; round++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                backend.setState(batch);
                for (int step = 0; step < 100; step++) backend.step(controls, 1);
                least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
            }
            assertThat(least).isZero();
        }
    }
}
