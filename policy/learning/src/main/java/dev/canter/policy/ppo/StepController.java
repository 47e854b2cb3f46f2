package dev.canter.policy.ppo;

import dev.canter.env.space.ActionSpace;
import dev.canter.policy.Collective;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.policy.compute.GradientEngine;
import dev.canter.policy.compute.LossTotals;
import dev.canter.policy.compute.StepRule;
import dev.canter.policy.config.PpoConfig;
import dev.canter.policy.learning.Updater;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Decides each optimiser step of PPO: how far its gradient is clipped, its learning rate, and the entropy weight of the
 * next. Every branch depends only on sums over all ranks, so all ranks take the same one.
 *
 * <p>A GPU applies these rules by itself, from {@link #start} and {@link #limits}, so that it need not wait for the
 * host. This class then follows its log, and holds the state that is saved.
 */
public final class StepController implements StepRule, Resumable {
    /** What the first step of an update starts from. An advantage is used as {@code (advantage - mean) * scale}. */
    public record Start(
            double clip,
            double advantageMean,
            double advantageScale,
            double learningRate,
            double entropyWeight,
            EntropyWeight.Moments entropyMoments) {}

    /**
     * What stays the same through a run.
     *
     * @param widensNorm whether the limit on the norm grows with the minibatch's advantages
     * @param desiredKl 0 unless the learning rate adapts
     * @param minEntropyWeight 0 unless the entropy weight adapts
     */
    public record Limits(
            double maxGradientNorm,
            boolean widensNorm,
            double desiredKl,
            double minEntropyWeight,
            double entropyTarget) {}

    private final PpoConfig config;
    private final Collective ranks;
    private final PpoLoss policyLoss;
    private final LossTotals policyTotals;
    private final AdvantageNormalizer advantages;
    private final EntropyWeight entropyWeight;
    private final AdaptiveLearningRate adaptiveRate;
    private final SkippedSteps skippedSteps;
    private final LearnerMetrics metrics;
    private final Limits limits;
    private final double[] rankSum = new double[1];

    private Updater.Rates rates = new Updater.Rates(0, 0);
    private double gradientScale;
    private boolean hasStepped;

    // Both count the minibatches of the current update.
    private int decided;
    private int lastEpochStart;

    StepController(
            PpoObjective objective,
            ActionSpace actions,
            GradientEngine engine,
            AdvantageNormalizer advantages,
            Collective ranks) {
        this.advantages = advantages;
        this.ranks = ranks;
        config = objective.config();
        policyLoss = objective.policyLoss();
        policyTotals = engine.totals(policyLoss);
        entropyWeight = new EntropyWeight(config, actions);
        adaptiveRate = new AdaptiveLearningRate(config);
        skippedSteps = new SkippedSteps(config.maxSkippedSteps(), policyTotals, engine.totals(objective.valueLoss()));
        metrics = new LearnerMetrics(objective, engine);
        limits = new Limits(
                config.maxGradNorm(),
                config.useNormalizedAdvantage() && config.advantageWindow() > 1,
                config.useAdaptiveLr() ? config.desiredKl() : 0,
                config.useAdaptiveEntropyPen() ? PpoConfig.MIN_ADAPTIVE_ENTROPY_COEF : 0,
                entropyWeight.target());
    }

    /** Call it once the rollout's advantages have been measured. */
    void beginUpdate(Updater.Rates scheduled) {
        rates = scheduled;
        hasStepped = false;
        decided = 0;
        lastEpochStart = Integer.MAX_VALUE;
        setCoefficients();
    }

    /** Says that the last epoch follows this many minibatches, which need not all have been decided yet. */
    void beginLastEpoch(int minibatches) {
        lastEpochStart = minibatches;
    }

    private void setCoefficients() {
        policyLoss.setCoefficients(rates.clip(), entropyWeight.weight(), advantages.mean(), advantages.scale());
    }

    public Start start() {
        return new Start(
                rates.clip(),
                advantages.mean(),
                advantages.scale(),
                learningRate(),
                entropyWeight.weight(),
                entropyWeight.moments());
    }

    public Limits limits() {
        return limits;
    }

    @Override
    public void accept(int samples, double allSamples, double norm) {
        if (config.useAdaptiveLr()) adaptRate(mean(PpoLoss.EXACT_KL, allSamples));
        hasStepped = true;
        gradientScale = Math.min(1, maxGradientNorm(allSamples) / (norm + 1e-6));
        if (config.useAdaptiveEntropyPen()) entropyWeight.adapt(mean(PpoLoss.ENTROPY, allSamples), learningRate());
        setCoefficients();
        skippedSteps.recordStep();
        if (samples > 0) metrics.addMinibatch(samples, norm, decided >= lastEpochStart);
        decided++;
    }

    /** Before an update's first step, a small divergence is only rounding, and no sign that the rate is too low. */
    private void adaptRate(double divergence) {
        if (hasStepped || divergence > config.desiredKl()) adaptiveRate.adapt(divergence);
    }

    @Override
    public void reject(Optional<String> parameter) {
        decided++;
        skippedSteps.recordSkip(parameter);
    }

    /**
     * The norm that the gradient is clipped to. With {@code rl.ppo.advantage_window} it grows with the minibatch's
     * advantages, because a fixed limit would shrink exactly those minibatches that hold a rare large loss.
     */
    private double maxGradientNorm(double allSamples) {
        if (!limits.widensNorm) return config.maxGradNorm();
        return config.maxGradNorm() * Math.sqrt(Math.max(1, mean(PpoLoss.SQUARED_ADVANTAGE, allSamples)));
    }

    /** The mean of one of the policy loss's statistics over the last minibatch of all ranks. */
    private double mean(int statistic, double allSamples) {
        return sumOverRanks(policyTotals.sum(statistic)) / allSamples;
    }

    double sumOverRanks(double value) {
        rankSum[0] = value;
        ranks.sum(rankSum);
        return rankSum[0];
    }

    @Override
    public double gradientScale() {
        return gradientScale;
    }

    @Override
    public double learningRate() {
        return learningRate(rates);
    }

    double learningRate(Updater.Rates scheduled) {
        return config.useAdaptiveLr() ? adaptiveRate.rate() : scheduled.learningRate();
    }

    /** The metrics of the update that has just ended. */
    Map<String, Double> report() {
        Map<String, Double> report = metrics.drain();
        double explainedVariance = advantages.explainedVariance();
        if (Double.isFinite(explainedVariance)) report.put("explained_variance", explainedVariance);
        report.put("learning_rate", learningRate());
        if (config.useAdaptiveEntropyPen()) report.put("entropy_coef", entropyWeight.weight());
        report.put("clip_param", rates.clip());
        report.put("skipped_steps", (double) skippedSteps.total());
        return report;
    }

    @Override
    public void save(Checkpoint checkpoint) {
        Stream.of(adaptiveRate, entropyWeight, skippedSteps).forEach(part -> part.save(checkpoint));
    }

    @Override
    public void load(Checkpoint checkpoint) {
        Stream.of(adaptiveRate, entropyWeight, skippedSteps).forEach(part -> part.load(checkpoint));
    }
}
