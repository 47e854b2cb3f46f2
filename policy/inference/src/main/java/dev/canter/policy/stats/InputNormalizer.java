package dev.canter.policy.stats;

import dev.canter.common.ParallelFor;
import dev.canter.policy.Collective;
import dev.canter.policy.Policy;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.policy.spec.InputSpec;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Standardises the channels of one input by their running mean and variance, as its {@link InputSpec.Normalizer}
 * describes. A plain normaliser then clips the result.
 *
 * <p>A robust one keeps outliers out of the statistics, and measures them on a scale of their own. Up to {@link #CORE}
 * standard deviations from the mean, a value is standardised as usual. The excess beyond that is measured in standard
 * deviations of all values, outliers included, and grows only logarithmically above {@link #KNEE}. So one glitch does
 * not shrink all ordinary values to zero, and rare large values can still be told apart.
 */
public final class InputNormalizer implements Resumable {
    public static final float CORE = 5;
    public static final float KNEE = 10;

    /** The excess is capped at this, which limits a normalised value to about 61. */
    public static final float MAX_EXCESS = 1000;

    /** A smaller standard deviation counts as none, because its inverse would be near the largest float. */
    private static final double MIN_DEVIATION = 1e-30;

    /** A standard deviation below this fraction of the mean is only the rounding error of a float. */
    public static final double ROUNDING = 0x1p-22;

    private final InputSpec.Normalizer spec;
    private final int channels;
    private final boolean isVector;
    private final RunningMoments moments;
    private final BatchMoments batch;
    private final @Nullable OutlierFilter filter;

    // Repeated for each position, so that a whole image is one flat loop.
    private final float[] means;
    private final float[] scales;

    private final float[] excessScales;
    private boolean constant;

    public InputNormalizer(InputSpec input, InputSpec.Normalizer spec) {
        this.spec = spec;
        String name = Policy.PREFIX + input.statistics();
        channels = input.shape().channels();
        isVector = input.shape().positions() == 1;
        moments = new RunningMoments(name, channels);
        batch = new BatchMoments(channels);
        filter = spec.robust() ? new OutlierFilter(name, moments, batch, channels) : null;
        means = new float[input.shape().positions() * channels];
        scales = new float[means.length];
        excessScales = new float[channels];
        recomputeScales();
    }

    /** Standardises in place the sample that starts at {@code at}. */
    public void apply(float[] values, int at) {
        if (constant) {
            Arrays.fill(values, at, at + channels, 1);
            return;
        }
        if (filter == null) {
            float clip = InputSpec.Normalizer.CLIP;
            for (int i = 0; i < means.length; i++) {
                float z = (values[at + i] - means[i]) * scales[i];
                values[at + i] = z > clip ? clip : z < -clip ? -clip : z;
            }
            return;
        }
        for (int i = 0; i < means.length; i++) {
            float z = (values[at + i] - means[i]) * scales[i];
            values[at + i] = Math.abs(z) > CORE ? compress(z, excessScales[i % channels]) : z;
        }
    }

    private static float compress(float z, float excessScale) {
        float excess = Math.min((Math.abs(z) - CORE) * excessScale, MAX_EXCESS);
        float compressed = excess <= KNEE ? excess : KNEE * (1 + (float) StrictMath.log(excess / KNEE));
        return Math.copySign(CORE + compressed, z);
    }

    /** Adds {@code count} samples of each rank to the statistics. */
    public void update(int count, BatchMoments.Source samples, ParallelFor pool, Collective ranks) {
        Runnable measure = () -> batch.measure(count, (long) count * means.length, samples, pool, ranks);
        if (filter == null) {
            measure.run();
            moments.add(batch);
        } else {
            filter.add(measure);
        }
        recomputeScales();
    }

    private void recomputeScales() {
        for (int i = 0; i < channels; i++) {
            means[i] = (float) moments.mean(i);
            if (filter == null) {
                scales[i] = spec.scale(moments.variance(i));
                continue;
            }
            double variance = Math.max(moments.variance(i), spec.minVariance());
            double deviation = Math.sqrt(variance);
            // A channel that has never varied reads as 0, because the network has not learned what its changes mean. So
            // does a vector before the first batch, when its scale is still unknown.
            boolean zeroed = deviation <= Math.max(ROUNDING * Math.abs(moments.mean(i)), MIN_DEVIATION)
                    || (isVector && moments.count() == 0);
            scales[i] = zeroed ? 0 : (float) (1 / deviation);
            double excessScale = zeroed ? 1 : Math.sqrt(variance / (variance + filter.outlierVariance(i)));
            // Never 0, as it may multiply an infinite excess.
            excessScales[i] = Math.max((float) excessScale, Float.MIN_NORMAL);
        }
        constant =
                isVector && moments.count() > 0 && IntStream.range(0, channels).allMatch(i -> scales[i] == 0);
        for (int i = channels; i < means.length; i++) {
            means[i] = means[i - channels];
            scales[i] = scales[i - channels];
        }
    }

    /**
     * Whether the input is a vector of which no value has ever varied. It then reads as all ones, because zeros would
     * leave every hidden unit of a new network at 0, with little or no gradient.
     */
    public boolean isConstant() {
        return constant;
    }

    /** What is subtracted from each channel. */
    public float[] means() {
        return Arrays.copyOf(means, channels);
    }

    /** What each channel is then multiplied by. */
    public float[] scales() {
        return Arrays.copyOf(scales, channels);
    }

    /** What each channel's excess beyond {@link #CORE} is further multiplied by; 1 if it has had no outliers. */
    public float[] excessScales() {
        return excessScales.clone();
    }

    @Override
    public void save(Checkpoint checkpoint) {
        moments.save(checkpoint);
        if (filter != null) filter.save(checkpoint);
    }

    @Override
    public void load(Checkpoint checkpoint) {
        moments.load(checkpoint);
        if (filter != null) filter.load(checkpoint);
        recomputeScales();
    }
}
