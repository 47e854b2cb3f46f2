package dev.canter.backends.mujoco;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.canter.env.sim.Field;
import dev.canter.env.sim.SimBackend;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;

/** Small models, and ways to run them. */
public final class TestModels {
    /** A tumbling body with a lagging servo on its limb, a delayed motor, a loose box and a mocap body. */
    static final String TUMBLER = """
            <mujoco>
              <option timestep="0.004"><flag sleep="enable"/></option>
              <worldbody>
                <geom name="floor" type="plane" size="0 0 1"/>
                <body name="trunk" pos="0 0 0.25">
                  <freejoint name="root"/>
                  <geom name="front" type="box" size="0.1 0.08 0.05" pos="0.1 0 0"/>
                  <geom name="back" type="ellipsoid" size="0.1 0.06 0.05" pos="-0.1 0 0"/>
                  <site name="imu"/>
                  <body name="limb" pos="0.2 0 0">
                    <joint name="hip" axis="0 1 0" range="-60 60" damping="0.1" armature="0.01" frictionloss="0.01"/>
                    <geom name="limb" type="capsule" fromto="0 0 0 0.1 0.05 -0.2" size="0.02"/>
                  </body>
                </body>
                <body name="crate" pos="1 0 0.1"><freejoint/><geom type="box" size="0.1 0.1 0.1" mass="2"/></body>
                <body name="target" mocap="true" pos="0 2 1"><geom size="0.05"/></body>
              </worldbody>
              <contact><pair geom1="floor" geom2="limb"/></contact>
              <actuator>
                <position name="servo" joint="hip" kp="8" kv="0.2" timeconst="0.05" ctrlrange="-1 1"/>
                <motor name="late" joint="hip" delay="0.01" nsample="4"/>
              </actuator>
              <sensor><gyro name="gyro" site="imu"/><jointpos name="angle" joint="hip"/></sensor>
              <keyframe><key name="high" qpos="0 0 1 1 0 0 0 0.5 1 0 0.1 1 0 0 0"/></keyframe>
            </mujoco>""";

    /** It compiles, as its boxes start in the air; their contacts need more memory than it has. */
    public static final String CRAMPED = """
            <mujoco>
              <size memory="8K"/>
              <worldbody>
                <geom type="plane" size="0 0 1"/>
                <replicate count="4" offset="0.5 0 0">
                  <body pos="0 0 0.2"><freejoint/><geom type="box" size="0.1 0.1 0.1"/></body>
                </replicate>
              </worldbody>
            </mujoco>""";

    private TestModels() {}

    public static void assumeInstalled() {
        assumeTrue(Mujoco.isInstalled(), "MuJoCo is not installed: run canter setup mujoco");
    }

    /** With every field viewed and the first two bodies tracked. */
    static SimBackend tumblers(int rows, int workers) {
        SimBackend backend = unbuilt(TUMBLER, rows, workers);
        for (Field field : Field.values()) backend.view(field);
        backend.track(1, 2);
        backend.materialize();
        return backend;
    }

    static SimBackend unbuilt(String mjcf, int rows, int workers) {
        return SimBackend.of(Mujoco.engine("test", mjcf, 0), rows, workers);
    }

    static SimBackend built(String mjcf, int rows) {
        SimBackend backend = unbuilt(mjcf, rows, 1);
        backend.materialize();
        return backend;
    }

    /** Steps all rows under the same changing controls. */
    static void drive(SimBackend backend, int steps) {
        double[] controls =
                new double[backend.rows() * backend.model().actuators().size()];
        for (int step = 0; step < steps; step++) {
            Arrays.fill(controls, step % 7 / 3.0 - 1);
            backend.step(controls, 3);
        }
    }

    static double[] view(SimBackend backend, Field field, int row) {
        int width = field.width(backend.model());
        return Arrays.copyOfRange(backend.view(field), row * width, (row + 1) * width);
    }

    static byte[] saved(SimBackend backend, int row) throws IOException {
        var bytes = new ByteArrayOutputStream();
        backend.saveRow(row, new DataOutputStream(bytes));
        return bytes.toByteArray();
    }
}
