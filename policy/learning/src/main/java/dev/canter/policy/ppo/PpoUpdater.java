package dev.canter.policy.ppo;

import dev.canter.common.ParallelFor;
import dev.canter.common.RandomStream;
import dev.canter.policy.Collective;
import dev.canter.policy.Policy;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.compute.ComputeBackend;
import dev.canter.policy.compute.EngineConfig;
import dev.canter.policy.compute.GradientEngine;
import dev.canter.policy.compute.LossTotals;
import dev.canter.policy.compute.Minibatch;
import dev.canter.policy.config.PpoConfig;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.learning.Storage;
import dev.canter.policy.learning.Updater;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Proximal policy optimisation: several epochs over a rollout, in shuffled minibatches of equal size. This class
 * decides what to learn from and how far to step. A {@link GradientEngine} computes the gradients and changes the
 * weights.
 */
public final class PpoUpdater implements Updater {
    private static final String UPDATES = "optimizer.updates";

    private final PpoConfig config;
    private final Experience experience;
    private final long seed;
    private final Collective ranks;
    private final GradientEngine engine;
    private final PpoLoss policyLoss;
    private final LossTotals policyTotals;
    private final RandomStream random;
    private final Shuffler shuffler;
    private final AdvantageNormalizer advantages;
    private final EntropyWeight entropyWeight;
    private final AdaptiveLearningRate adaptiveRate;
    private final Optional<NoiseNarrowing> narrowing;
    private final SkippedSteps skippedSteps;
    private final LearnerMetrics metrics;
    private final double[] rankSum = new double[1];
    private long updates;

    /** Trains {@code policy}, which {@code backend} has made, on the rollouts that {@code experience} will hold. */
    public PpoUpdater(
            ComputeBackend backend,
            Policy policy,
            Experience experience,
            PpoObjective objective,
            long seed,
            ParallelFor pool,
            Collective ranks) {
        this.experience = experience;
        this.seed = seed;
        this.ranks = ranks;
        config = objective.config();
        EngineConfig engineConfig =
                objective.engineConfig(policy.spec(), experience.samples().slots());
        // Allocate the losses' columns now, so that a lack of memory shows at the start of the run.
        engineConfig.columns().forEach(column -> column.in(experience));
        engine = backend.newEngine(policy, experience, engineConfig, pool, ranks);
        policyLoss = objective.policyLoss();
        policyTotals = engine.totals(policyLoss);
        random = new RandomStream(seed, RandomStream.Purpose.MINIBATCHES, ranks.rank());
        shuffler = new Shuffler(experience, engineConfig.longestSequence(), pool);
        advantages = new AdvantageNormalizer(config, pool, ranks);
        entropyWeight = new EntropyWeight(config, policy.spec().environment().actions());
        adaptiveRate = new AdaptiveLearningRate(config);
        narrowing = NoiseNarrowing.of(policy.spec(), config, engine, experience, ranks);
        skippedSteps = new SkippedSteps(config.maxSkippedSteps(), policyTotals, engine.totals(objective.valueLoss()));
        metrics = new LearnerMetrics(objective, engine);
    }

    @Override
    public Map<String, Double> update(Storage storage, Rates rates) {
        if (storage.experience() != experience) {
            throw new IllegalArgumentException("this updater was built for another storage");
        }
        int samples = shuffler.beginRollout(storage.trajectories());
        advantages.measure(experience, shuffler.trainableSlots(), samples);
        narrowing.ifPresent(noise -> noise.observe(shuffler.trainableSlots(), samples));
        engine.beginUpdate();

        random.reseed(seed, RandomStream.Purpose.MINIBATCHES, ranks.rank(), updates++);
        for (int epoch = 1; epoch <= config.ppoEpoch(); epoch++) {
            shuffler.shuffle(random);
            for (int index = 0; index < config.numMiniBatch(); index++) {
                learnFrom(shuffler.minibatch(index, config.numMiniBatch()), rates, epoch == config.ppoEpoch());
            }
        }

        if (learningRate(rates) > 0) narrowing.ifPresent(NoiseNarrowing::apply);
        return report(rates);
    }

    /** Takes one optimiser step. Every branch depends only on sums over all ranks, so all ranks take the same one. */
    private void learnFrom(Minibatch batch, Rates rates, boolean lastEpoch) {
        double allSamples = sumOverRanks(batch.size());
        if (allSamples == 0) return;
        policyLoss.setCoefficients(rates.clip(), entropyWeight.weight(), advantages.mean(), advantages.scale());
        double norm = engine.gradient(batch, 1 / allSamples);
        if (!Double.isFinite(norm)) {
            skippedSteps.recordSkip(engine.discard());
            return;
        }
        if (config.useAdaptiveLr()) adaptiveRate.adapt(mean(PpoLoss.EXACT_KL, allSamples));
        engine.step(Math.min(1, maxGradientNorm(allSamples) / (norm + 1e-6)), learningRate(rates));
        if (config.useAdaptiveEntropyPen()) entropyWeight.adapt(mean(PpoLoss.ENTROPY, allSamples), learningRate(rates));
        skippedSteps.recordStep();
        if (batch.size() > 0) metrics.addMinibatch(batch.size(), norm, lastEpoch);
    }

    /**
     * The norm that the gradient is clipped to. With {@code rl.ppo.advantage_window} it grows with the minibatch's
     * advantages, because a fixed limit would shrink exactly those minibatches that hold a rare large loss.
     */
    private double maxGradientNorm(double allSamples) {
        if (!config.useNormalizedAdvantage() || config.advantageWindow() == 1) return config.maxGradNorm();
        return config.maxGradNorm() * Math.sqrt(Math.max(1, mean(PpoLoss.SQUARED_ADVANTAGE, allSamples)));
    }

    /** The mean of one of the policy loss's statistics over the last minibatch of all ranks. */
    private double mean(int statistic, double allSamples) {
        return sumOverRanks(policyTotals.sum(statistic)) / allSamples;
    }

    private double sumOverRanks(double value) {
        rankSum[0] = value;
        ranks.sum(rankSum);
        return rankSum[0];
    }

    private Map<String, Double> report(Rates rates) {
        Map<String, Double> report = metrics.drain();
        double explainedVariance = advantages.explainedVariance();
        if (Double.isFinite(explainedVariance)) report.put("explained_variance", explainedVariance);
        report.put("learning_rate", learningRate(rates));
        if (config.useAdaptiveEntropyPen()) report.put("entropy_coef", entropyWeight.weight());
        report.put("clip_param", rates.clip());
        report.put("skipped_steps", (double) skippedSteps.total());
        double narrowedEntropy = narrowing.map(NoiseNarrowing::removedEntropy).orElse(0.0);
        if (narrowedEntropy > 0) report.put("narrowed_entropy", narrowedEntropy);
        return report;
    }

    @Override
    public double learningRate(Rates rates) {
        return config.useAdaptiveLr() ? adaptiveRate.rate() : rates.learningRate();
    }

    @Override
    public void save(Checkpoint checkpoint) {
        checkpoint.put(UPDATES, Tensor.ofLongs(updates));
        resumableParts().forEach(part -> part.save(checkpoint));
    }

    @Override
    public void load(Checkpoint checkpoint) {
        updates = checkpoint.count(UPDATES);
        resumableParts().forEach(part -> part.load(checkpoint));
    }

    private Stream<Resumable> resumableParts() {
        return Stream.concat(
                Stream.of(engine, adaptiveRate, advantages, entropyWeight, skippedSteps), narrowing.stream());
    }
}
