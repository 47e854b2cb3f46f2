package dev.canter.backends.arm;

import dev.canter.env.math.Trig;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.PhysicsParameter;
import dev.canter.env.sim.SimData;
import dev.canter.env.sim.SimModel;

/**
 * Integrates the motion of a {@link PlanarArm}: semi-implicit Euler with implicit damping, then impulses for dry
 * friction and the elbow's limits. Index 0 is the shoulder and 1 the elbow. The mutable fields are scratch space for
 * one substep, so each worker thread needs its own instance.
 */
@SuppressWarnings("EnumOrdinal") // indexes an array that is made from the same enum
final class ArmDynamics {
    private static final int FRICTION_PASSES = 4;

    private final SimData data;
    private final SimModel model;
    private final double[][] defaults = new double[PhysicsParameter.values().length][];
    private final double[] qpos;
    private final double[] qvel;

    // The symmetric mass matrix, and the torques on the joints.
    private double m00;
    private double m01;
    private double m11;
    private double torque0;
    private double torque1;

    ArmDynamics(SimModel model, SimData data) {
        this.data = data;
        this.model = model;
        for (var entry : model.defaults().entrySet()) {
            defaults[entry.getKey().ordinal()] =
                    entry.getValue().stream().mapToDouble(value -> value).toArray();
        }
        qpos = data.field(Field.QPOS);
        qvel = data.field(Field.QVEL);
    }

    void substep(int row) {
        double dt = model.timestep();
        int at = 2 * row;
        m00 = get(PhysicsParameter.DOF_ARMATURE, row, 0) + dt * get(PhysicsParameter.DOF_DAMPING, row, 0);
        m01 = 0;
        m11 = get(PhysicsParameter.DOF_ARMATURE, row, 1) + dt * get(PhysicsParameter.DOF_DAMPING, row, 1);
        torque0 = jointTorque(row, 0, ArmModel.SHOULDER_TORQUE);
        torque1 = jointTorque(row, 1, ArmModel.ELBOW_TORQUE);
        addBodies(row);
        applyImpulse(at, dt * torque0, dt * torque1);
        applyFrictionAndLimits(row, dt);
        qpos[at] += dt * qvel[at];
        qpos[at + 1] += dt * qvel[at + 1];
        data.field(Field.TIME)[row] += dt;
    }

    /** One element of a row's physical parameter. Until a reset randomizes it, all rows have the model's value. */
    private double get(PhysicsParameter parameter, int row, int index) {
        double[] modelValues = defaults[parameter.ordinal()];
        double[] rowValues = data.parameter(parameter);
        return rowValues.length == 0 ? modelValues[index] : rowValues[row * modelValues.length + index];
    }

    /** The sum of the actuator's torque, any external torque and the damping. */
    private double jointTorque(int row, int joint, double maxTorque) {
        int at = 2 * row + joint;
        SimModel.Actuator actuator = model.actuators().get(joint);
        double control = Math.clamp(data.field(Field.CTRL)[at], actuator.low(), actuator.high());
        double drive = maxTorque * control;
        if (actuator.kp() > 0) { // a position servo
            double spring = get(PhysicsParameter.KP, row, joint) * (control - qpos[at]);
            drive = Math.clamp(spring - get(PhysicsParameter.KD, row, joint) * qvel[at], -maxTorque, maxTorque);
        }
        double[] actuatorForces = data.field(Field.ACTUATOR_FORCE);
        if (actuatorForces.length > 0) actuatorForces[at] = drive;
        double external = data.jointForces().length > 0 ? data.jointForces()[at] : 0;
        return drive + external - get(PhysicsParameter.DOF_DAMPING, row, joint) * qvel[at];
    }

    private void addBodies(int row) {
        double cos0 = Trig.cos(qpos[2 * row]);
        double sin0 = Trig.sin(qpos[2 * row]);
        double cos1 = Trig.cos(qpos[2 * row] + qpos[2 * row + 1]);
        double sin1 = Trig.sin(qpos[2 * row] + qpos[2 * row + 1]);
        double elbowX = ArmModel.UPPER_LENGTH * cos0;
        double elbowY = ArmModel.UPPER_LENGTH * sin0;
        for (int body = ArmModel.UPPER_ARM; body <= ArmModel.TIP; body++) {
            double along =
                    get(PhysicsParameter.BODY_IPOS, row, 3 * body) + (body == ArmModel.TIP ? ArmModel.FORE_LENGTH : 0);
            double across = get(PhysicsParameter.BODY_IPOS, row, 3 * body + 1);
            if (body == ArmModel.UPPER_ARM) {
                addBody(row, body, cos0 * along - sin0 * across, sin0 * along + cos0 * across, 0, 0);
            } else {
                addBody(row, body, elbowX, elbowY, cos1 * along - sin1 * across, sin1 * along + cos1 * across);
            }
        }
    }

    /**
     * Adds a body's inertia to the mass matrix, and its weight, centrifugal force and external wrench to the torques.
     * Its centre of mass is at a + b, where the vector a turns with the upper arm and b with the forearm.
     */
    private void addBody(int row, int body, double ax, double ay, double bx, double by) {
        double m = get(PhysicsParameter.BODY_MASS, row, body);
        double spin0 = qvel[2 * row];
        double spin1 = spin0 + qvel[2 * row + 1];
        double fx = m * (get(PhysicsParameter.GRAVITY, row, 0) + spin0 * spin0 * ax + spin1 * spin1 * bx);
        double fy = m * (get(PhysicsParameter.GRAVITY, row, 1) + spin0 * spin0 * ay + spin1 * spin1 * by);
        double externalTorque = 0;
        double[] wrenches = data.bodyWrenches();
        if (wrenches.length > 0) {
            int at = 6 * (row * ArmModel.BODIES + body);
            fx += wrenches[at];
            fy += wrenches[at + 1];
            externalTorque = wrenches[at + 5];
        }
        double x = ax + bx;
        double y = ay + by;
        double inertia = get(PhysicsParameter.BODY_INERTIA, row, 3 * body + 2);
        m00 += m * (x * x + y * y) + inertia;
        torque0 += x * fy - y * fx + externalTorque;
        if (body == ArmModel.UPPER_ARM) return;
        m01 += m * (x * bx + y * by) + inertia;
        m11 += m * (bx * bx + by * by) + inertia;
        torque1 += bx * fy - by * fx + externalTorque;
    }

    private void applyImpulse(int at, double impulse0, double impulse1) {
        double determinant = m00 * m11 - m01 * m01;
        qvel[at] += (m11 * impulse0 - m01 * impulse1) / determinant;
        qvel[at + 1] += (m00 * impulse1 - m01 * impulse0) / determinant;
    }

    /** Solves the friction by projected Gauss-Seidel. The elbow's limits are applied last, so that they always hold. */
    private void applyFrictionAndLimits(int row, double dt) {
        int at = 2 * row;
        double determinant = m00 * m11 - m01 * m01;
        double maxImpulse0 = dt * get(PhysicsParameter.DOF_FRICTION_LOSS, row, 0);
        double maxImpulse1 = dt * get(PhysicsParameter.DOF_FRICTION_LOSS, row, 1);
        double impulse0 = 0;
        double impulse1 = 0;
        for (int pass = 0; pass < FRICTION_PASSES && maxImpulse0 + maxImpulse1 > 0; pass++) {
            double next0 = Math.clamp(impulse0 - qvel[at] * determinant / m11, -maxImpulse0, maxImpulse0);
            applyImpulse(at, next0 - impulse0, 0);
            double next1 = Math.clamp(impulse1 - qvel[at + 1] * determinant / m00, -maxImpulse1, maxImpulse1);
            applyImpulse(at, 0, next1 - impulse1);
            impulse0 = next0;
            impulse1 = next1;
        }
        double minVelocity = Math.min(0, (-ArmModel.ELBOW_LIMIT - qpos[at + 1]) / dt);
        double maxVelocity = Math.max(0, (ArmModel.ELBOW_LIMIT - qpos[at + 1]) / dt);
        double excess = qvel[at + 1] - Math.max(minVelocity, Math.min(maxVelocity, qvel[at + 1]));
        if (excess != 0) applyImpulse(at, 0, -excess * determinant / m00);
    }
}
