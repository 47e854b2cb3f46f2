package dev.canter.policy.stats;

import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.policy.checkpoint.Tensor;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/** The mean and variance of each feature over all batches that were added. */
public final class RunningMoments implements Resumable {
    private final String name;
    private final double[] mean;
    private final double[] variance;
    private long count;

    /** Has mean 0 and variance 1 until the first batch. {@code name} is the prefix of its tensors in a checkpoint. */
    public RunningMoments(String name, int features) {
        this.name = name;
        mean = new double[features];
        variance = new double[features];
        clear();
    }

    public void add(BatchMoments batch) {
        add(batch.count(0), batch::mean, batch::variance);
    }

    /** Adds a batch of {@code added} values of each feature, with these means and variances. */
    void add(long added, IntToDoubleFunction means, IntToDoubleFunction variances) {
        if (added == 0) return;
        double share = added / ((double) count + (double) added);
        for (int i = 0; i < mean.length; i++) {
            double gap = means.applyAsDouble(i) - mean[i];
            variance[i] = (1 - share) * (variance[i] + share * gap * gap) + share * variances.applyAsDouble(i);
            mean[i] += share * gap;
        }
        count += added;
    }

    public void clear() {
        count = 0;
        Arrays.fill(mean, 0);
        Arrays.fill(variance, 1);
    }

    public long count() {
        return count;
    }

    public double mean(int feature) {
        return mean[feature];
    }

    /** The population variance of a feature: divided by the count, not by the count minus 1. */
    public double variance(int feature) {
        return variance[feature];
    }

    @Override
    public void save(Checkpoint checkpoint) {
        checkpoint.put(name + ".mean", Tensor.of(mean));
        checkpoint.put(name + ".variance", Tensor.of(variance));
        checkpoint.put(name + ".count", Tensor.ofLongs(count));
    }

    @Override
    public void load(Checkpoint checkpoint) {
        System.arraycopy(checkpoint.doubles(name + ".mean", mean.length), 0, mean, 0, mean.length);
        System.arraycopy(checkpoint.doubles(name + ".variance", mean.length), 0, variance, 0, mean.length);
        count = checkpoint.count(name + ".count");
    }
}
