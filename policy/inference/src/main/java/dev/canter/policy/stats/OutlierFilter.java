package dev.canter.policy.stats;

import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.policy.checkpoint.Tensor;
import java.util.Arrays;
import java.util.List;

/**
 * Adds batches to {@link RunningMoments} without their outliers, so that one extreme value cannot inflate the variance
 * for good. There are two kinds of outlier:
 *
 * <ul>
 *   <li>a few values far from the rest of their batch, which are found by trimming the batch's tails repeatedly;
 *   <li>a whole batch far from all earlier ones, which is skipped.
 * </ul>
 */
public final class OutlierFilter implements Resumable {
    private static final String OUTLIER_VARIANCE = "outlier_variance";
    private static final String SKIPPED = "skipped";

    /** The suffixes of its tensors' names in a checkpoint. Each tensor has a value for each feature. */
    public static final List<String> TENSORS = List.of(OUTLIER_VARIANCE, SKIPPED);

    /** One trim keeps the values within this many standard deviations, and so removes at most a ninth of a batch. */
    private static final double KEPT_DEVIATIONS = 3;

    /** Trimming is repeated while it divides the variance by at least this. */
    private static final double MIN_SHRINK_PER_TRIM = 4;

    private static final int MAX_TRIMS = 8;

    /** The trimmed values count as outliers if all trims together divided the variance by this. Heavy tails do not. */
    private static final double OUTLIER_SHRINK = 64;

    /** The same for a mostly constant feature. It is higher, because such a feature's rare values are its signal. */
    private static final double SPARSE_OUTLIER_SHRINK = 1e6;

    /** A whole batch is an outlier if its root-mean-square distance from the running mean is this many deviations. */
    private static final double FAR_DEVIATIONS = 100;

    /** Once skipped batches exceed this share of a feature's values, the change is real and no more are skipped. */
    private static final double MAX_SKIPPED_SHARE = 0.1;

    private final String name;
    private final RunningMoments running;
    private final BatchMoments batch;
    private final int features;
    private final double[] means;
    private final double[] variances;
    private final double[] untrimmedMeans;
    private final double[] untrimmedVariances;
    private final boolean[] trimming;

    /** For each feature, whether it is mostly constant: another trim would have left only equal values. */
    private final boolean[] sparse;

    private double[] outlierVariances;
    private double[] skipped;

    /** {@code name} prefixes its tensors in a checkpoint. */
    public OutlierFilter(String name, RunningMoments running, BatchMoments batch, int features) {
        this.name = name;
        this.running = running;
        this.batch = batch;
        this.features = features;
        means = new double[features];
        variances = new double[features];
        untrimmedMeans = new double[features];
        untrimmedVariances = new double[features];
        trimming = new boolean[features];
        sparse = new boolean[features];
        outlierVariances = new double[features];
        skipped = new double[features];
    }

    /** Adds one batch. {@code measure} measures it into the {@link BatchMoments}, and is run again after each trim. */
    public void add(Runnable measure) {
        batch.includeAll();
        measure.run();
        long count = batch.count(0);
        if (count == 0) return;
        Arrays.setAll(untrimmedMeans, batch::mean);
        Arrays.setAll(untrimmedVariances, batch::variance);
        trim(measure);

        double share = count / ((double) running.count() + (double) count);
        for (int i = 0; i < features; i++) {
            if (!trimmedOutliers(i)) {
                means[i] = untrimmedMeans[i];
                variances[i] = untrimmedVariances[i];
            }
            if (isFarFromEarlierBatches(i, means, variances)
                    && skipped[i] <= MAX_SKIPPED_SHARE * (double) running.count()) {
                skipped[i] += (double) count;
                means[i] = running.mean(i);
                variances[i] = running.variance(i);
            }
            double gap = untrimmedMeans[i] - means[i];
            double leftOut = Math.max(0, untrimmedVariances[i] + gap * gap - variances[i]);
            outlierVariances[i] += share * (leftOut - outlierVariances[i]);
        }
        running.add(count, i -> means[i], i -> variances[i]);
    }

    private void trim(Runnable measure) {
        System.arraycopy(untrimmedMeans, 0, means, 0, features);
        System.arraycopy(untrimmedVariances, 0, variances, 0, features);
        Arrays.fill(trimming, true);
        Arrays.fill(sparse, false);
        boolean anyShrank = true;
        for (int pass = 0; pass < MAX_TRIMS && anyShrank; pass++) {
            for (int i = 0; i < features; i++) {
                double reach = KEPT_DEVIATIONS * Math.sqrt(variances[i]);
                batch.include(i, means[i] - reach, means[i] + reach);
            }
            measure.run();
            anyShrank = false;
            for (int i = 0; i < features; i++) {
                if (!trimming[i]) continue;
                sparse[i] = batch.variance(i) == 0;
                trimming[i] = !sparse[i] && batch.variance(i) * MIN_SHRINK_PER_TRIM < variances[i];
                if (!trimming[i]) continue;
                means[i] = batch.mean(i);
                variances[i] = batch.variance(i);
                anyShrank = true;
            }
        }
    }

    private boolean trimmedOutliers(int feature) {
        if (!sparse[feature]) return variances[feature] * OUTLIER_SHRINK <= untrimmedVariances[feature];
        return variances[feature] * SPARSE_OUTLIER_SHRINK < untrimmedVariances[feature]
                && (running.count() == 0 || isFarFromEarlierBatches(feature, untrimmedMeans, untrimmedVariances));
    }

    private boolean isFarFromEarlierBatches(int feature, double[] batchMeans, double[] batchVariances) {
        double gap = batchMeans[feature] - running.mean(feature);
        return running.count() > 0
                && running.variance(feature) > 0
                && batchVariances[feature] + gap * gap > FAR_DEVIATIONS * FAR_DEVIATIONS * running.variance(feature);
    }

    /** What the outliers would have added to a feature's running variance. */
    public double outlierVariance(int feature) {
        return outlierVariances[feature];
    }

    @Override
    public void save(Checkpoint checkpoint) {
        checkpoint.put(name + "." + OUTLIER_VARIANCE, Tensor.of(outlierVariances));
        checkpoint.put(name + "." + SKIPPED, Tensor.of(skipped));
    }

    @Override
    public void load(Checkpoint checkpoint) {
        outlierVariances = checkpoint.doubles(name + "." + OUTLIER_VARIANCE, features);
        skipped = checkpoint.doubles(name + "." + SKIPPED, features);
    }
}
