package dev.canter.backends.robot;

import dev.canter.backends.mujoco.Measurement;
import dev.canter.common.BadInputException;
import dev.canter.common.internal.Suggestions;
import dev.canter.env.robot.Mechanics;
import dev.canter.env.robot.Robot;
import dev.canter.env.robot.RowArray;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.PhysicsParameter;
import dev.canter.env.sim.SimBackend;
import java.util.Collections;
import java.util.List;

/** The {@link Robot} of the term of one entry, whose memory lies under {@code owner}. */
record TermView(RobotContext rig, String entry, String owner) implements Robot {
    @Override
    public SimBackend backend() {
        return rig.backend;
    }

    @Override
    public Mechanics mechanics() {
        return rig.mechanics;
    }

    @Override
    public void reportUnfit(String problem) {
        rig.reportUnfit(entry, problem);
    }

    @Override
    public double dt() {
        return rig.dt;
    }

    @Override
    public double seconds(int row) {
        return rig.steps.get(row, 0) * rig.dt;
    }

    @Override
    public boolean failed(int row) {
        return rig.failed.get(row, 0) != 0;
    }

    @Override
    public List<Double> defaultPositions() {
        return rig.start.defaultPositions;
    }

    @Override
    public RowArray view(Field field) {
        return rig.senses.view(field);
    }

    @Override
    public RowArray bodyPositions() {
        return rig.senses.positions;
    }

    @Override
    public RowArray bodyQuaternions() {
        return rig.senses.quaternions;
    }

    @Override
    public RowArray bodyVelocities() {
        return rig.senses.velocities;
    }

    @Override
    public RowArray baseLinearVelocity() {
        return rig.senses.baseLinear;
    }

    @Override
    public RowArray baseAngularVelocity() {
        return rig.senses.baseAngular;
    }

    @Override
    public RowArray projectedGravity() {
        return rig.senses.gravity;
    }

    @Override
    public RowArray airTime() {
        var _ = view(Field.CONTACT_FORCE);
        return rig.senses.airTime;
    }

    @Override
    public RowArray touchedInStep() {
        return rig.senses.touchedInStep();
    }

    @Override
    public RowArray actuatorLengths() {
        return rig.senses.view(Measurement.ACTUATOR_LENGTH);
    }

    @Override
    public RowArray actuatorVelocities() {
        return rig.senses.view(Measurement.ACTUATOR_VELOCITY);
    }

    @Override
    public boolean hasFeedbackLoop(int actuator) {
        return rig.looped.get(actuator);
    }

    @Override
    public RowArray actions() {
        return rig.actions(Drives.CURRENT);
    }

    @Override
    public RowArray previousActions() {
        return rig.actions(Drives.PREVIOUS);
    }

    @Override
    public RowArray command(String name) {
        RowArray values = rig.commands.get(name);
        if (values != null) return values;
        throw new BadInputException(
                "it needs env.commands." + name + "." + Suggestions.didYouMean(name, rig.commands.keySet())
                        + " Add that, or set its command to one of " + rig.commands.keySet());
    }

    @Override
    public RowArray memory(String name, int width) {
        return rig.store.zeros(owner + "." + name, width);
    }

    @Override
    public RowArray startPositions() {
        return rig.start.positions;
    }

    @Override
    public RowArray startVelocities() {
        return rig.start.velocities;
    }

    @Override
    public RowArray parameter(PhysicsParameter parameter) {
        return rig.start.parameter(parameter);
    }

    @Override
    public RowArray gainFactors() {
        return rig.store.filled(
                "gain_factors", Collections.nCopies(2 * model().actuators().size(), 1.0));
    }
}
