package dev.canter.trainer.ver;

import dev.canter.policy.agent.AgentSetup;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.learning.ReturnEstimator;
import dev.canter.policy.learning.Storage;
import dev.canter.policy.learning.Trajectories;
import java.util.Arrays;
import java.util.Map;

/**
 * A pool of slots, from which each row takes as many as it needs. A row's slots form a linked list in time order. The
 * list ends in the row's <em>newest</em> slot, whose action has no result yet. Closing a rollout cuts each list before
 * that slot. Its value bootstraps the returns of the closed rollout, and its step is the first of the next one, so no
 * step is lost or used twice.
 *
 * <p>The first {@code 2 * rows} slots are not in the pool: they are each row's spare slot and then each row's bootstrap
 * slot. Only the thread that holds a row's shard may use that row. Only the learner may use the slots of a closed
 * rollout, until it calls {@link #release}.
 */
final class VerStorage implements Storage {
    private final int rows;
    private final Experience experience;
    private final Trajectories trajectories;
    private final ReturnEstimator estimator;
    private final long[] versions;
    private final int[] next;
    private final int[] oldest;
    private final int[] newest;
    private final int[] steps;
    private final int[] free;
    private int freeCount;
    private long returnsNanos;

    VerStorage(AgentSetup setup, int slots) {
        rows = setup.rows();
        experience = Experience.allocate(setup.network(), setup.ppo(), slots);
        trajectories = new Trajectories(rows, slots);
        estimator = new ReturnEstimator(setup.ppo(), rows, setup.pool(), setup.ranks());
        versions = new long[slots];
        next = new int[slots];
        oldest = new int[rows];
        newest = new int[rows];
        steps = new int[rows];
        free = new int[slots];
        for (int slot = slots - 1; slot >= 2 * rows; slot--) free[freeCount++] = slot;
        for (int row = 0; row < rows; row++) {
            newest[row] = allocateSlot(row);
            oldest[row] = newest[row];
        }
    }

    /**
     * The number of slots. A rollout may exceed its quota by one step of each row, and with overlap two rollouts exist
     * at once. Each row also has its newest, its spare and its bootstrap slot.
     */
    static long slots(int rows, int steps, boolean overlap) {
        return rows * ((overlap ? 2 : 1) * (steps + 1L) + 3);
    }

    /** The slot of the row's current observation. */
    int newestSlot(int row) {
        return newest[row];
    }

    /**
     * The slot that receives the recurrent state after the row's last action. It also takes the last observation of a
     * truncated episode, so that its value can be computed.
     */
    int spareSlot(int row) {
        return row;
    }

    /** The row's finished steps in the open rollout. */
    int steps(int row) {
        return steps[row];
    }

    /** Counts the steps in the newest slots of these rows as finished, and gives each row a new slot. */
    synchronized void advance(int firstRow, int count) {
        for (int row = firstRow; row < firstRow + count; row++) {
            int slot = allocateSlot(row);
            next[newest[row]] = slot;
            newest[row] = slot;
            steps[row]++;
        }
    }

    private int allocateSlot(int row) {
        int slot = free[--freeCount];
        experience.samples().link(slot, spareSlot(row));
        return slot;
    }

    /** Notes how many updates had been made to the weights that chose a slot's action. */
    void setVersion(int slot, long version) {
        versions[slot] = version;
    }

    long version(int slot) {
        return versions[slot];
    }

    /** Hands all finished steps to the learner, and returns their number. No thread may hold a shard meanwhile. */
    int closeRollout() {
        float[] values = experience.samples().values();
        int total = Arrays.stream(steps).sum();
        trajectories.clear();
        for (int row = 0; row < rows; row++) {
            float weight = (float) Math.min(1, importance(steps[row], total));
            for (int slot = oldest[row]; slot != newest[row]; slot = next[slot]) {
                trajectories.add(slot);
                experience.weights()[slot] = weight;
            }
            // The value is copied, because with overlap the newest slot may change while the learner reads it.
            values[rows + row] = values[newest[row]];
            trajectories.endRow(rows + row);
            oldest[row] = newest[row];
            steps[row] = 0;
        }
        return total;
    }

    /**
     * VER's importance coefficient of a row: the mean length of all rows divided by its own, where each length includes
     * the bootstrap slot. Capped at 1, it is the weight of the row's steps in the loss.
     */
    double importance(int rowSteps, int totalSteps) {
        return ((double) totalSteps / rows + 1) / (rowSteps + 1);
    }

    /** Returns the closed rollout's slots to the pool. */
    synchronized void release() {
        for (int row = trajectories.rows() - 1; row >= 0; row--) {
            for (int step = trajectories.steps(row) - 1; step >= 0; step--) {
                free[freeCount++] = trajectories.slot(row, step);
            }
        }
        trajectories.clear();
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
        long start = System.nanoTime();
        estimator.compute(experience, trajectories);
        returnsNanos = System.nanoTime() - start;
    }

    /** How long the last {@link #computeReturns} took. */
    long returnsNanos() {
        return returnsNanos;
    }

    @Override
    public Map<String, Double> metrics() {
        return estimator.metrics();
    }

    @Override
    public void save(Checkpoint checkpoint) {
        estimator.save(checkpoint);
    }

    @Override
    public void load(Checkpoint checkpoint) {
        estimator.load(checkpoint);
        // The steps that were in flight at the save are lost, so the current episodes' lengths are not known.
        estimator.forgetEpisodes();
    }
}
