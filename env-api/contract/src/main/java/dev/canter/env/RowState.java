package dev.canter.env;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** What one row reported in its last step, and the totals of its episode. Users read it through {@link EnvState}. */
final class RowState implements Step {
    final RowEpisode episode;

    float reward;
    float duration = 1;
    boolean terminated;
    boolean truncated;
    Outcome outcome = Outcome.RUNNING;

    @Nullable
    RowFault fault;

    @Nullable
    String dropReason;

    /** What the time limit reads: the episode's {@link #length} plus any staggered start. */
    long steps;

    boolean awaitsReset;

    // Figures of the episode that just ended. An automatic reset keeps them, so that the caller can read them.
    double endedReturn;
    long endedLength;
    boolean shortened;

    private final EnvState state;
    private final int index;
    private final double[] metrics;
    private double totalReward;
    private long length;

    RowState(EnvState state, int index) {
        this.state = state;
        this.index = index;
        episode = new RowEpisode(state.shard, index, state.resetInfo);
        metrics = new double[state.spec.metrics().size()];
    }

    @Override
    public void reward(double value) {
        reward = (float) value;
    }

    @Override
    public void terminate() {
        terminated = true;
    }

    @Override
    public void truncate() {
        truncated = true;
    }

    @Override
    public void duration(double value) {
        duration = (float) value;
        if (!Float.isFinite(duration)) {
            recordFault(new RowFault("duration", "the duration is " + duration));
        } else if (value < 0) {
            throw state.failure(index, "duration", "the duration is " + value + ", but it must be 0 or more");
        }
    }

    @Override
    public void metric(String name, double value) {
        int position = state.spec.metrics().indexOf(name);
        if (position < 0) throw undeclared(name);
        metrics[position] = value;
        if (!Double.isFinite(value)) recordFault(new RowFault("metric " + name, "the metric " + name + " is " + value));
    }

    private EnvException undeclared(String metric) {
        return state.failure(
                index,
                "metric " + metric,
                "the spec declares the metrics " + state.spec.metrics() + ", but not " + metric
                        + "; add it with EnvSpec.withMetrics");
    }

    @Override
    public void drop(String reason) {
        recordFault(new RowFault("dropped step", reason));
    }

    @Override
    public RandomGenerator random() {
        return episode.random();
    }

    /** Keeps only the first fault of a step, as later ones tend to follow from it. */
    void recordFault(RowFault found) {
        if (fault == null) fault = found;
    }

    void clearStep() {
        reward = 0;
        duration = 1;
        terminated = false;
        truncated = false;
        shortened = false;
        // Storing a reference costs a GC write barrier, and nearly every step leaves these two unchanged.
        if (outcome != Outcome.RUNNING) outcome = Outcome.RUNNING;
        if (fault != null) fault = null;
    }

    /** Replaces what the step reported by a dropped step. */
    void discardStep(String reason) {
        clearStep();
        outcome = Outcome.DROPPED;
        dropReason = reason;
        Arrays.fill(metrics, Double.NaN);
    }

    /** Whether the current step, which {@link #countStep} has not counted yet, ends the episode. */
    boolean isEnding(long limit) {
        return terminated || truncated || isTimingOut(limit);
    }

    private boolean isTimingOut(long limit) {
        return steps >= limit - 1;
    }

    /** Adds the step to the totals and applies the time limit. Returns whether the episode has ended. */
    boolean countStep(long limit) {
        if (outcome != Outcome.DROPPED) {
            if (isTimingOut(limit)) timeOut(limit);
            totalReward += reward;
            length++;
            steps++;
            if (!terminated && !truncated) return false;
            outcome = terminated ? Outcome.TERMINATED : Outcome.TRUNCATED;
        }
        endedReturn = totalReward;
        endedLength = length;
        System.arraycopy(metrics, 0, state.metrics(), index * metrics.length, metrics.length);
        awaitsReset = true;
        return true;
    }

    private void timeOut(long limit) {
        shortened = length + 1 < limit && !terminated && !truncated;
        if (state.shard.options().finiteHorizon()) {
            terminated = true;
        } else {
            truncated = true;
        }
    }

    void beginEpisode() {
        steps = 0;
        length = 0;
        totalReward = 0;
        Arrays.fill(metrics, Double.NaN);
        awaitsReset = false;
    }

    void save(DataOutput out) throws IOException {
        episode.random().save(out);
        out.writeLong(steps);
        out.writeLong(length);
        out.writeDouble(totalReward);
        // Metrics are saved by name, as a resumed environment may declare others. An empty name ends the list.
        for (int i = 0; i < metrics.length; i++) {
            if (Double.isNaN(metrics[i])) continue;
            out.writeUTF(state.spec.metrics().get(i));
            out.writeDouble(metrics[i]);
        }
        out.writeUTF("");
        out.writeBoolean(awaitsReset);
    }

    void load(DataInput in) throws IOException {
        clearStep();
        episode.random().load(in);
        steps = in.readLong();
        length = in.readLong();
        totalReward = in.readDouble();
        Arrays.fill(metrics, Double.NaN);
        for (String name = in.readUTF(); !name.isEmpty(); name = in.readUTF()) {
            double value = in.readDouble();
            int position = state.spec.metrics().indexOf(name);
            if (position >= 0) metrics[position] = value;
        }
        awaitsReset = in.readBoolean();
    }
}
