package dev.canter.backends.gym;

import dev.canter.backends.mujoco.MujocoEngine;
import dev.canter.backends.mujoco.Quantity;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.SimBackend;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;

/**
 * What one of Gymnasium's tasks observes and rewards, and when it ends, for the rows of one backend. A
 * {@link GymFactory} defines the task by calling the methods of a new instance, and {@link GymEnv} then runs it.
 */
final class GymTask {
    /** A part of the reward. Its sum over an episode is a metric, under Gymnasium's name for it. */
    record Reward(String name, IntToDoubleFunction valueOfRow) {}

    final SimBackend backend;
    final int substeps;
    final StateView positions;
    final StateView velocities;
    final List<StateView> observed = new ArrayList<>();
    final List<Reward> rewards = new ArrayList<>();
    private final MujocoEngine engine;
    private final StateView controls;
    private final double[] xBeforeStep;
    private IntToDoubleFunction x = _ -> 0;
    private IntPredicate healthy = _ -> true;

    GymTask(MujocoEngine engine, SimBackend backend, int substeps) {
        this.engine = engine;
        this.backend = backend;
        this.substeps = substeps;
        positions = new StateView(backend.view(Field.QPOS), backend.rows());
        velocities = new StateView(backend.view(Field.QVEL), backend.rows());
        controls = new StateView(backend.view(Field.CTRL), backend.rows());
        xBeforeStep = new double[backend.rows()];
    }

    StateView view(Quantity quantity) {
        return new StateView(engine.view(quantity, backend.rows()), backend.rows());
    }

    /** Appends parts to the observation. */
    void observe(StateView... parts) {
        observed.addAll(List.of(parts));
    }

    void reward(String name, IntToDoubleFunction valueOfRow) {
        rewards.add(new Reward(name, valueOfRow));
    }

    /** Rewards the mean velocity along x during a step. {@code xOfRow} reads the robot's x coordinate. */
    void rewardForward(double weight, IntToDoubleFunction xOfRow) {
        x = xOfRow;
        double stepSeconds = substeps * backend.model().timestep();
        reward("reward_forward", row -> weight * (xOfRow.applyAsDouble(row) - xBeforeStep[row]) / stepSeconds);
    }

    void penalizeControl(double weight) {
        reward("reward_ctrl", row -> -weight * controls.sumOfSquares(row));
    }

    /** Pays a bonus for each step that leaves a row healthy. The first step that does not ends the episode. */
    void rewardSurvival(double bonus, IntPredicate isHealthy) {
        healthy = isHealthy;
        reward("reward_survive", row -> isHealthy.test(row) ? bonus : 0);
    }

    void beforeStep(int row) {
        xBeforeStep[row] = x.applyAsDouble(row);
    }

    boolean isHealthy(int row) {
        return healthy.test(row);
    }
}
