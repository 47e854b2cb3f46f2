package dev.canter.policy.learning;

import dev.canter.common.ParallelFor;
import dev.canter.policy.Collective;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.config.PpoConfig;
import dev.canter.policy.spec.NetworkSpec;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The built-in {@link RolloutStorage}. A row's slots are adjacent, so threads that fill different rows rarely write to
 * the same cache line.
 */
public final class LockstepStorage implements RolloutStorage {
    private final int rows;
    private final int slotsPerRow;
    private final Experience experience;
    private final Trajectories trajectories;
    private final ReturnEstimator estimator;

    public LockstepStorage(NetworkSpec network, PpoConfig config, int rows, ParallelFor pool, Collective ranks) {
        this.rows = rows;
        slotsPerRow = config.numSteps() + 2;
        int slots = Math.multiplyExact(rows, slotsPerRow);
        experience = Experience.allocate(network, config, slots);
        trajectories = new Trajectories(rows, slots);
        estimator = new ReturnEstimator(config, rows, pool, ranks);
    }

    /** The number of slots. Each row has one for each step, one for the next observation, and a spare one. */
    public static long slots(int rows, PpoConfig config) {
        return rows * (config.numSteps() + 2L);
    }

    @Override
    public int slot(int row, int step) {
        return row * slotsPerRow + step;
    }

    @Override
    public int spareSlot(int row) {
        return slot(row, slotsPerRow - 1);
    }

    @Override
    public void endRollout(IntUnaryOperator stepsOfRow) {
        // Most rollouts have the same shape as the one before, and need not be listed again.
        if (trajectories.rows() == rows
                && IntStream.range(0, rows).allMatch(row -> trajectories.steps(row) == stepsOfRow.applyAsInt(row))) {
            return;
        }
        trajectories.clear();
        for (int row = 0; row < rows; row++) {
            int steps = stepsOfRow.applyAsInt(row);
            for (int step = 0; step < steps; step++) trajectories.add(slot(row, step));
            trajectories.endRow(slot(row, steps));
        }
    }

    @Override
    public Experience experience() {
        return experience;
    }

    @Override
    public Trajectories trajectories() {
        return trajectories;
    }

    @Override
    public void computeReturns() {
        estimator.compute(experience, trajectories);
    }

    @Override
    public Map<String, Double> metrics() {
        return estimator.metrics();
    }

    @Override
    public void forgetEpisodes() {
        estimator.forgetEpisodes();
    }

    @Override
    public void save(Checkpoint checkpoint) {
        estimator.save(checkpoint);
    }

    @Override
    public void load(Checkpoint checkpoint) {
        estimator.load(checkpoint);
    }
}
