package dev.canter.backends.arm;

import dev.canter.common.internal.Trig;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.PhysicsParameter;
import dev.canter.env.sim.SimData;
import dev.canter.env.sim.SimModel;

/**
 * One worker's integrator: semi-implicit Euler with implicit damping, and impulses for dry friction and the elbow's
 * stops. Its fields are scratch space, written anew in each substep.
 */
final class ArmDynamics {
    private static final int IMPULSE_PASSES = 4;

    private final SimData data;
    private final SimModel model;
    private final boolean servos;
    private final RowParameter gravity;
    private final RowParameter mass;
    private final RowParameter center;
    private final RowParameter inertia;
    private final RowParameter armature;
    private final RowParameter damping;
    private final RowParameter friction;
    private final RowParameter kp;
    private final RowParameter kd;
    private final double[] qpos;
    private final double[] qvel;

    // The symmetric mass matrix, and the torques on shoulder and elbow.
    private double m00;
    private double m01;
    private double m11;
    private double torque0;
    private double torque1;

    ArmDynamics(SimModel model, SimData data, boolean servos) {
        this.data = data;
        this.model = model;
        this.servos = servos;
        gravity = new RowParameter(model, data, PhysicsParameter.GRAVITY);
        mass = new RowParameter(model, data, PhysicsParameter.BODY_MASS);
        center = new RowParameter(model, data, PhysicsParameter.BODY_IPOS);
        inertia = new RowParameter(model, data, PhysicsParameter.BODY_INERTIA);
        armature = new RowParameter(model, data, PhysicsParameter.DOF_ARMATURE);
        damping = new RowParameter(model, data, PhysicsParameter.DOF_DAMPING);
        friction = new RowParameter(model, data, PhysicsParameter.DOF_FRICTION_LOSS);
        kp = new RowParameter(model, data, PhysicsParameter.KP);
        kd = new RowParameter(model, data, PhysicsParameter.KD);
        qpos = data.field(Field.QPOS);
        qvel = data.field(Field.QVEL);
    }

    void substep(int row) {
        double dt = model.timestep();
        int at = 2 * row;
        m00 = armature.get(row, 0) + dt * damping.get(row, 0);
        m01 = 0;
        m11 = armature.get(row, 1) + dt * damping.get(row, 1);
        torque0 = jointTorque(row, 0, ArmModel.SHOULDER_TORQUE);
        torque1 = jointTorque(row, 1, ArmModel.ELBOW_TORQUE);
        addBodies(row);
        push(at, dt * torque0, dt * torque1);
        constrain(row, dt);
        qpos[at] += dt * qvel[at];
        qpos[at + 1] += dt * qvel[at + 1];
        data.field(Field.TIME)[row] += dt;
    }

    private double jointTorque(int row, int joint, double most) {
        int at = 2 * row + joint;
        SimModel.Actuator actuator = model.actuators().get(joint);
        double control = Math.clamp(data.field(Field.CTRL)[at], actuator.low(), actuator.high());
        double drive = servos
                ? Math.clamp(kp.get(row, joint) * (control - qpos[at]) - kd.get(row, joint) * qvel[at], -most, most)
                : most * control;
        double[] shown = data.field(Field.ACTUATOR_FORCE);
        if (shown.length > 0) shown[at] = drive;
        double[] applied = data.jointForces();
        return drive + (applied.length > 0 ? applied[at] : 0) - damping.get(row, joint) * qvel[at];
    }

    private void addBodies(int row) {
        double cos0 = Trig.cos(qpos[2 * row]);
        double sin0 = Trig.sin(qpos[2 * row]);
        double cos1 = Trig.cos(qpos[2 * row] + qpos[2 * row + 1]);
        double sin1 = Trig.sin(qpos[2 * row] + qpos[2 * row + 1]);
        for (int body = ArmModel.UPPER_ARM; body <= ArmModel.TIP; body++) {
            double along = center.get(row, 3 * body) + (body == ArmModel.TIP ? ArmModel.FORE_LENGTH : 0);
            double across = center.get(row, 3 * body + 1);
            if (body == ArmModel.UPPER_ARM) {
                addBody(row, body, cos0 * along - sin0 * across, sin0 * along + cos0 * across, 0, 0);
            } else {
                addBody(
                        row,
                        body,
                        ArmModel.UPPER_LENGTH * cos0,
                        ArmModel.UPPER_LENGTH * sin0,
                        cos1 * along - sin1 * across,
                        sin1 * along + cos1 * across);
            }
        }
    }

    /** The centre of mass is at a + b, where a turns with the upper arm and b with the forearm. */
    private void addBody(int row, int body, double ax, double ay, double bx, double by) {
        double m = mass.get(row, body);
        double spin0 = qvel[2 * row];
        double spin1 = spin0 + qvel[2 * row + 1];
        double fx = m * (gravity.get(row, 0) + spin0 * spin0 * ax + spin1 * spin1 * bx);
        double fy = m * (gravity.get(row, 1) + spin0 * spin0 * ay + spin1 * spin1 * by);
        double twist = 0;
        double[] wrenches = data.bodyWrenches();
        if (wrenches.length > 0) {
            int at = 6 * (row * ArmModel.BODIES + body);
            fx += wrenches[at];
            fy += wrenches[at + 1];
            twist = wrenches[at + 5];
        }
        double x = ax + bx;
        double y = ay + by;
        double own = inertia.get(row, 3 * body + 2);
        m00 += m * (x * x + y * y) + own;
        torque0 += x * fy - y * fx + twist;
        if (body == ArmModel.UPPER_ARM) return;
        m01 += m * (x * bx + y * by) + own;
        m11 += m * (bx * bx + by * by) + own;
        torque1 += bx * fy - by * fx + twist;
    }

    private void push(int at, double impulse0, double impulse1) {
        double determinant = m00 * m11 - m01 * m01;
        qvel[at] += (m11 * impulse0 - m01 * impulse1) / determinant;
        qvel[at + 1] += (m00 * impulse1 - m01 * impulse0) / determinant;
    }

    /** Projected Gauss-Seidel. The stops come last, so that they always hold. */
    private void constrain(int row, double dt) {
        int at = 2 * row;
        double determinant = m00 * m11 - m01 * m01;
        double grip0 = dt * friction.get(row, 0);
        double grip1 = dt * friction.get(row, 1);
        double rubbed0 = 0;
        double rubbed1 = 0;
        for (int pass = 0; pass < IMPULSE_PASSES && grip0 + grip1 > 0; pass++) {
            double next0 = Math.clamp(rubbed0 - qvel[at] * determinant / m11, -grip0, grip0);
            push(at, next0 - rubbed0, 0);
            double next1 = Math.clamp(rubbed1 - qvel[at + 1] * determinant / m00, -grip1, grip1);
            push(at, 0, next1 - rubbed1);
            rubbed0 = next0;
            rubbed1 = next1;
        }
        double slowest = Math.min(0, (-ArmModel.ELBOW_LIMIT - qpos[at + 1]) / dt);
        double fastest = Math.max(0, (ArmModel.ELBOW_LIMIT - qpos[at + 1]) / dt);
        double excess = qvel[at + 1] - Math.max(slowest, Math.min(fastest, qvel[at + 1]));
        if (excess != 0) push(at, 0, -excess * determinant / m00);
    }
}
