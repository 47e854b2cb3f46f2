package dev.canter.policy.ppo;

import dev.canter.policy.Samples;
import dev.canter.policy.config.PpoConfig;
import dev.canter.policy.distribution.ActionDistribution;
import dev.canter.policy.kernel.FastMath;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.learning.LossTerm;
import dev.canter.policy.network.Head;
import java.util.List;

/** The clipped PPO loss and its gradient at the heads. For one thread. */
final class PpoLoss {
    private final PpoConfig config;
    private final ActionDistribution distribution;
    private final List<LossTerm> extraTerms;
    private final LossTotals totals;

    PpoLoss(PpoConfig config, ActionDistribution distribution, List<LossTerm> extraTerms) {
        this.config = config;
        this.distribution = distribution;
        this.extraTerms = extraTerms;
        totals = new LossTotals(extraTerms.size());
    }

    /** What the calls since it was last drained add up to. */
    LossTotals totals() {
        return totals;
    }

    /** The surrogate and the entropy bonus, for outputs whose first row is entry {@code from} of the slots. */
    void applyToActions(Head head, Minibatch batch, int[] slots, int from, Gradients gradients) {
        Experience experience = batch.experience;
        Samples samples = experience.samples();
        Matrix outputs = head.outputs();
        Matrix gradient = head.gradient();
        distribution.beginBatch();
        for (int row = 0; row < outputs.rows(); row++) {
            int slot = slots[from + row];
            distribution.read(outputs, row, samples, slot);
            double weight = experience.weights()[slot];
            double advantage = batch.advantage(slot);
            double logRatio = distribution.logProbability(samples, slot) - samples.logProbabilities()[slot];
            double ratio = FastMath.exp(logRatio);
            double bounded = ratio > 1 + batch.clip ? 1 + batch.clip : ratio < 1 - batch.clip ? 1 - batch.clip : ratio;
            boolean held = bounded * advantage < ratio * advantage;

            double share = weight * batch.scale;
            distribution.backward(
                    samples,
                    slot,
                    held ? 0 : -share * ratio * advantage,
                    -share * batch.entropyWeight,
                    gradient,
                    row,
                    gradients);
            for (int i = 0; i < extraTerms.size(); i++) {
                totals.extraLosses[i] +=
                        weight * extraTerms.get(i).apply(experience, slot, outputs, row, (float) share, gradient);
            }

            totals.actionLoss -= weight * (held ? bounded : ratio) * advantage;
            totals.entropy += weight * distribution.entropy();
            totals.clipped += bounded == ratio ? 0 : 1;
            totals.approximateDivergence += ratio - 1 - logRatio;
            if (config.useAdaptiveLr()) totals.divergence += distribution.divergence(samples, slot);
            totals.squaredAdvantages += advantage * advantage;
            totals.ratios.add(ratio);
        }
    }

    /**
     * Half the squared error. When clipping, the larger of two errors, so a value that moved the wrong way still
     * learns.
     */
    void applyToValues(Head head, Minibatch batch, int[] slots, int from) {
        Experience experience = batch.experience;
        Matrix outputs = head.outputs();
        Matrix gradient = head.gradient();
        double limit = config.valueClipParam();
        for (int row = 0; row < outputs.rows(); row++) {
            int slot = slots[from + row];
            double weight = experience.weights()[slot];
            double value = outputs.get(row, 0);
            double error = value - experience.returns()[slot];
            double slope = error;
            double collected = experience.samples().values()[slot];
            if (config.useClippedValueLoss() && Math.abs(value - collected) > limit) {
                double clippedError = collected
                        + Math.copySign(limit, value - collected)
                        - experience.returns()[slot];
                if (Math.abs(clippedError) > Math.abs(error)) {
                    error = clippedError;
                    slope = 0;
                }
            }
            gradient.set(row, 0, (float) (config.valueLossCoef() * weight * batch.scale * slope));
            totals.valueLoss += weight * 0.5 * error * error;
            totals.values.add(value);
        }
    }
}
