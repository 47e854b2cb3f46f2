package dev.canter.backends.robot;

import dev.canter.backends.mujoco.internal.Measurement;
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
import java.util.Set;

/**
 * The {@link Robot} that the term of one entry is built with.
 *
 * @param name the entry's name, such as {@code torque}
 * @param key its section and name, such as {@code rewards.torque}
 * @param termType the simple name of the term's class
 */
record RobotView(RobotContext context, String name, String key, String termType) implements Robot {
    /** The factor by which curricula scale this entry. */
    RowArray strength() {
        return context.strength(key);
    }

    @Override
    public SimBackend backend() {
        return context.backend;
    }

    @Override
    public Mechanics mechanics() {
        return context.mechanics;
    }

    @Override
    public void reportUnfit(String problem) {
        context.reportUnfit(key, problem);
    }

    @Override
    public double dt() {
        return context.dt;
    }

    @Override
    public double seconds(int row) {
        return context.episodeSteps.get(row, 0) * context.dt;
    }

    @Override
    public boolean failed(int row) {
        return context.failed.get(row, 0) != 0;
    }

    @Override
    public List<Double> defaultPositions() {
        return context.initialState.defaultPositions;
    }

    @Override
    public RowArray view(Field field) {
        return context.state.view(field);
    }

    @Override
    public RowArray bodyPositions() {
        return context.state.positions;
    }

    @Override
    public RowArray bodyQuaternions() {
        return context.state.quaternions;
    }

    @Override
    public RowArray bodyVelocities() {
        return context.state.velocities;
    }

    @Override
    public RowArray baseLinearVelocity() {
        return context.state.baseLinear;
    }

    @Override
    public RowArray baseAngularVelocity() {
        return context.state.baseAngular;
    }

    @Override
    public RowArray projectedGravity() {
        return context.state.gravity;
    }

    @Override
    public RowArray airTime() {
        var _ = view(Field.CONTACT_FORCE); // throws if the backend has no contacts
        return context.state.airTime;
    }

    @Override
    public RowArray touchedInStep() {
        return context.state.touchedInStep();
    }

    @Override
    public RowArray actuatorLengths() {
        return context.state.view(Measurement.ACTUATOR_LENGTH);
    }

    @Override
    public RowArray actuatorVelocities() {
        return context.state.view(Measurement.ACTUATOR_VELOCITY);
    }

    @Override
    public boolean hasFeedbackLoop(int actuator) {
        return context.feedbackActuators.get(actuator);
    }

    @Override
    public RowArray actions() {
        return context.actions();
    }

    @Override
    public RowArray previousActions() {
        return context.previousActions();
    }

    @Override
    public RowArray command(String command) {
        RowArray values = context.commands.get(command);
        if (values != null) return values;
        Set<String> known = context.commands.keySet();
        throw new BadInputException("it needs env.commands." + command + "." + Suggestions.didYouMean(command, known)
                + " Add that, or set its command to one of " + known);
    }

    @Override
    public RowArray memory(String array, int width) {
        // With the term's type in the name, a resume that gives this entry another term starts with fresh memory.
        return context.store.zeros(key + "." + termType + "." + array, width);
    }

    @Override
    public RowArray startPositions() {
        return context.initialState.positions;
    }

    @Override
    public RowArray startVelocities() {
        return context.initialState.velocities;
    }

    @Override
    public RowArray parameter(PhysicsParameter parameter) {
        return context.initialState.parameter(parameter);
    }

    @Override
    public RowArray gainFactors() {
        int gains = 2 * model().actuators().size();
        return context.store.filled("gain_factors", Collections.nCopies(gains, 1.0));
    }
}
