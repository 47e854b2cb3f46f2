package dev.canter.backends.arm;

import dev.canter.env.math.Trig;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.SimData;
import dev.canter.env.sim.TrackedBodies;

/**
 * The forward kinematics of a {@link PlanarArm}: computes sensors and tracked bodies from the joints and the target.
 */
final class ArmKinematics {
    private final SimData data;
    private final double[] qpos;
    private final double[] qvel;
    private final double[] mocap;

    ArmKinematics(SimData data) {
        this.data = data;
        qpos = data.field(Field.QPOS);
        qvel = data.field(Field.QVEL);
        mocap = data.field(Field.MOCAP);
    }

    void updateViews(int row) {
        double[] sensors = data.field(Field.SENSOR_DATA);
        if (sensors.length > 0) {
            writePosition(row, ArmModel.TIP, sensors, 6 * row);
            for (int i = 0; i < 3; i++) sensors[6 * row + 3 + i] = mocap[7 * row + i] - sensors[6 * row + i];
        }
        for (int set = 0; set < data.tracked().size(); set++) {
            TrackedBodies tracked = data.tracked().get(set);
            int[] bodies = tracked.bodies();
            for (int i = 0; i < bodies.length; i++) writeTracked(row, bodies[i], tracked, row * bodies.length + i);
        }
    }

    private void writeTracked(int row, int body, TrackedBodies out, int at) {
        writePosition(row, body, out.positions(), 3 * at);
        if (body == ArmModel.TARGET) {
            System.arraycopy(mocap, 7 * row + 3, out.quaternions(), 4 * at, 4);
            return;
        }
        double angle = sumTo(body, qpos, row);
        out.quaternions()[4 * at] = Trig.cos(angle / 2);
        out.quaternions()[4 * at + 3] = Trig.sin(angle / 2);
        out.angularVelocities()[3 * at + 2] = sumTo(body, qvel, row);
        double vx = 0;
        double vy = 0;
        for (int link = ArmModel.UPPER_ARM; link < body; link++) {
            double speed = length(link) * sumTo(link, qvel, row);
            vx -= speed * Trig.sin(sumTo(link, qpos, row));
            vy += speed * Trig.cos(sumTo(link, qpos, row));
        }
        out.linearVelocities()[3 * at] = vx;
        out.linearVelocities()[3 * at + 1] = vy;
    }

    /** Writes the x, y and z of a body's origin, from index {@code at} on. */
    void writePosition(int row, int body, double[] out, int at) {
        if (body == ArmModel.TARGET) {
            System.arraycopy(mocap, 7 * row, out, at, 3);
            return;
        }
        out[at] = 0;
        out[at + 1] = 0;
        out[at + 2] = body == 0 ? 0 : ArmModel.HEIGHT;
        for (int link = ArmModel.UPPER_ARM; link < body; link++) {
            out[at] += length(link) * Trig.cos(sumTo(link, qpos, row));
            out[at + 1] += length(link) * Trig.sin(sumTo(link, qpos, row));
        }
    }

    /** Sums positions or velocities over the joints that carry a body, which gives its heading or angular velocity. */
    private static double sumTo(int body, double[] joints, int row) {
        if (body == 0) return 0;
        return body == ArmModel.UPPER_ARM ? joints[2 * row] : joints[2 * row] + joints[2 * row + 1];
    }

    private static double length(int link) {
        return link == ArmModel.UPPER_ARM ? ArmModel.UPPER_LENGTH : ArmModel.FORE_LENGTH;
    }
}
