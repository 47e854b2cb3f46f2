package dev.canter.policy.ppo;

import dev.canter.policy.Samples;
import dev.canter.policy.compute.Loss;
import dev.canter.policy.compute.LossBatch;
import dev.canter.policy.compute.LossTotals;
import dev.canter.policy.config.PpoConfig;
import dev.canter.policy.distribution.ActionDistribution;
import dev.canter.policy.kernel.FastMath;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.spec.TowerSpec;
import java.util.List;

/**
 * PPO's loss on the action head: the clipped surrogate, minus the entropy bonus. The critic has {@link ValueLoss}, so
 * that separate actor and critic towers can learn on different threads.
 */
public final class PpoLoss implements Loss {
    // Indices into LossTotals. Index 0, LossTotals.LOSS, is the surrogate alone, without the entropy bonus.
    static final int ENTROPY = 1;
    static final int RATIO = 2;
    static final int CLIPPED = 3;
    static final int APPROXIMATE_KL = 4;
    static final int EXACT_KL = 5;
    static final int SQUARED_ADVANTAGE = 6;

    private static final List<String> HEADS = List.of(TowerSpec.ACTION);

    private final boolean measuresExactKl;

    // PpoUpdater sets these between minibatches, while no thread applies the loss.
    private double clip;
    private double entropyWeight;
    private double advantageMean;
    private double advantageScale;

    PpoLoss(PpoConfig config) {
        measuresExactKl = config.useAdaptiveLr();
    }

    /** Sets the coefficients for the next minibatch. An advantage is used as {@code (advantage - mean) * scale}. */
    void setCoefficients(double clip, double entropyWeight, double advantageMean, double advantageScale) {
        this.clip = clip;
        this.entropyWeight = entropyWeight;
        this.advantageMean = advantageMean;
        this.advantageScale = advantageScale;
    }

    @Override
    public String name() {
        return "ppo";
    }

    @Override
    public List<String> heads() {
        return HEADS;
    }

    @Override
    public int statistics() {
        return SQUARED_ADVANTAGE + 1;
    }

    @Override
    public void apply(LossBatch batch, LossTotals totals) {
        Experience experience = batch.experience();
        Samples samples = experience.samples();
        Matrix outputs = batch.outputs(TowerSpec.ACTION);
        Matrix gradient = batch.gradient(TowerSpec.ACTION);
        Gradients parameterGradients = batch.parameterGradients();
        ActionDistribution distribution = batch.distribution();
        distribution.beginBatch();
        for (int row = 0; row < outputs.rows(); row++) {
            int slot = batch.slot(row);
            distribution.read(outputs, row, samples, slot);
            // In this loop a row is one sample of the batch, not an environment. Only VER gives weights below 1.
            double weight = experience.weights()[slot];
            double advantage = (experience.advantages()[slot] - advantageMean) * advantageScale;
            double logRatio = distribution.logProbability(samples, slot) - samples.logProbabilities()[slot];
            double ratio = FastMath.exp(logRatio);
            double clippedRatio = ratio > 1 + clip ? 1 + clip : ratio < 1 - clip ? 1 - clip : ratio;

            // The surrogate is the smaller of the two products. The clipped one is constant, so it has no gradient.
            boolean usesClipped = clippedRatio * advantage < ratio * advantage;
            double scale = weight * batch.scale();
            double logProbabilitySlope = usesClipped ? 0 : -scale * ratio * advantage;
            distribution.backward(
                    samples, slot, logProbabilitySlope, -scale * entropyWeight, gradient, row, parameterGradients);

            totals.add(LossTotals.LOSS, -weight * (usesClipped ? clippedRatio : ratio) * advantage);
            totals.add(ENTROPY, weight * distribution.entropy());
            totals.addWithRange(RATIO, ratio);
            totals.add(CLIPPED, clippedRatio == ratio ? 0 : 1);
            totals.add(APPROXIMATE_KL, ratio - 1 - logRatio);
            if (measuresExactKl) totals.add(EXACT_KL, distribution.divergence(samples, slot));
            totals.add(SQUARED_ADVANTAGE, advantage * advantage);
        }
    }
}
