package dev.canter.backends.gym;

import dev.canter.env.sim.Field;
import java.util.List;

/** What a task observes, rewards and ends on. A subclass asks for its views in its constructor. */
abstract class Task {
    final View positions;
    final View velocities;
    private final View controls;
    private final double[] lastProgress;
    private final double stepSeconds;

    Task(GymSetup rig, int substeps) {
        positions = rig.view(Field.QPOS);
        velocities = rig.view(Field.QVEL);
        controls = rig.view(Field.CTRL);
        lastProgress = new double[rig.backend().rows()];
        stepSeconds = substeps * rig.backend().model().timestep();
    }

    /** The parts of the observation, in order. */
    abstract List<View> observation();

    abstract List<Term> rewards();

    /** An episode ends with the first step after which this is false. */
    boolean isHealthy(int row) {
        return true;
    }

    /** How far along x the robot is. */
    double progress(int row) {
        return positions.get(row, 0);
    }

    final void beforeStep(int row) {
        lastProgress[row] = progress(row);
    }

    final Term forward(double weight) {
        return new Term("reward_forward", row -> weight * (progress(row) - lastProgress[row]) / stepSeconds);
    }

    final Term controlCost(double weight) {
        return new Term("reward_ctrl", row -> -weight * controls.sumOfSquares(row));
    }

    /** The step that falls does not earn it. */
    final Term survival(double bonus) {
        return new Term("reward_survive", row -> isHealthy(row) ? bonus : 0);
    }
}
