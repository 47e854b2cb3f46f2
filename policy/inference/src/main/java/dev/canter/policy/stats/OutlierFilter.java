package dev.canter.policy.stats;

import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.policy.checkpoint.Tensor;
import java.util.Arrays;
import java.util.List;

/**
 * Adds batches to running moments without their outliers, so that a wild value cannot drown the ordinary ones. Outliers
 * are a few values that lie far from the rest of their batch, or a whole batch that lies far from all earlier ones.
 */
public final class OutlierFilter implements Resumable {
    private static final String OUTLIER_VARIANCE = "outlier_variance";
    private static final String SKIPPED = "skipped";

    /** How the names of its tensors end. Each has a value for each feature. */
    public static final List<String> TENSORS = List.of(OUTLIER_VARIANCE, SKIPPED);

    /** Trimming keeps the values within this many deviations. It can so remove up to a tenth of a batch at a time. */
    private static final double KEPT_DEVIATIONS = 3;

    /** Trimming is repeated while it divides the variance by at least this. */
    private static final double MIN_GAIN = 4;

    private static final int MAX_TRIMS = 8;

    /** The trimmed values were outliers if the variance fell by this much in all. Mere heavy tails do not reach it. */
    private static final double OUTLIER_GAIN = 64;

    /** The same for a feature that is mostly constant, whose rare other values are its signal and vary widely. */
    private static final double SPARSE_OUTLIER_GAIN = 1e6;

    /** A whole batch is an outlier if its values lie this many deviations from the running mean. */
    private static final double FAR_DEVIATIONS = 100;

    /** Once this share of a feature's values has been left out in whole batches, the change is taken to be real. */
    private static final double MAX_SKIPPED_SHARE = 0.1;

    private final String name;
    private final RunningMoments running;
    private final BatchMoments batch;
    private final int features;
    private final double[] means;
    private final double[] variances;
    private final double[] wholeMeans;
    private final double[] wholeVariances;
    private final boolean[] trimming;

    /** Whether further trimming would have left only equal values. */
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
        wholeMeans = new double[features];
        wholeVariances = new double[features];
        trimming = new boolean[features];
        sparse = new boolean[features];
        outlierVariances = new double[features];
        skipped = new double[features];
    }

    /** Adds the batch that {@code measure} measures, which it is asked to do several times. */
    public void add(Runnable measure) {
        batch.includeAll();
        measure.run();
        long count = batch.count(0);
        if (count == 0) return;
        Arrays.setAll(wholeMeans, batch::mean);
        Arrays.setAll(wholeVariances, batch::variance);
        trim(measure);

        double share = count / ((double) running.count() + (double) count);
        for (int i = 0; i < features; i++) {
            if (!trimmedOutliers(i)) {
                means[i] = wholeMeans[i];
                variances[i] = wholeVariances[i];
            }
            if (isFarFromEarlierBatches(i, means, variances)
                    && skipped[i] <= MAX_SKIPPED_SHARE * (double) running.count()) {
                skipped[i] += (double) count;
                means[i] = running.mean(i);
                variances[i] = running.variance(i);
            }
            double gap = wholeMeans[i] - means[i];
            double leftOut = Math.max(0, wholeVariances[i] + gap * gap - variances[i]);
            outlierVariances[i] += share * (leftOut - outlierVariances[i]);
        }
        running.add(count, i -> means[i], i -> variances[i]);
    }

    private void trim(Runnable measure) {
        System.arraycopy(wholeMeans, 0, means, 0, features);
        System.arraycopy(wholeVariances, 0, variances, 0, features);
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
                trimming[i] = !sparse[i] && batch.variance(i) * MIN_GAIN < variances[i];
                if (!trimming[i]) continue;
                means[i] = batch.mean(i);
                variances[i] = batch.variance(i);
                anyShrank = true;
            }
        }
    }

    private boolean trimmedOutliers(int feature) {
        if (!sparse[feature]) return variances[feature] * OUTLIER_GAIN <= wholeVariances[feature];
        return variances[feature] * SPARSE_OUTLIER_GAIN < wholeVariances[feature]
                && (running.count() == 0 || isFarFromEarlierBatches(feature, wholeMeans, wholeVariances));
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
