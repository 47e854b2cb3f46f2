package dev.canter.policy.ppo;

import dev.canter.common.ParallelFor;
import dev.canter.common.RandomStream;
import dev.canter.policy.Collective;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.config.PpoConfig;
import dev.canter.policy.layer.ParameterSpec;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.learning.LossTerm;
import dev.canter.policy.learning.Storage;
import dev.canter.policy.learning.Updater;
import dev.canter.policy.network.NetworkPolicy;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.stats.BatchMoments;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Proximal policy optimisation: several passes over a rollout, in shuffled minibatches of equal size. */
public final class PpoUpdater implements Updater {
    private static final String UPDATES = "optimizer.updates";

    private final PpoConfig config;
    private final long seed;
    private final ParallelFor pool;
    private final Collective ranks;
    private final RandomStream random;
    private final Minibatch batch;
    private final Shuffler shuffler;
    private final Backpropagation backpropagation;
    private final EntropyWeight entropyWeight;
    private final Optimizer optimizer;
    private final AdaptiveRate adaptiveRate;
    private final AdvantageScale advantageScale;
    private final Optional<NoiseNarrowing> narrowing;
    private final SkippedSteps skippedSteps;
    private final LearnerMetrics metrics;
    private final LossTotals totals;
    private final BatchMoments moments = new BatchMoments(1);
    private final double[] pooled = new double[1];
    private final boolean widensCap;
    private long updates;

    public PpoUpdater(
            NetworkPolicy policy,
            Experience experience,
            PpoConfig config,
            List<LossTerm> extraTerms,
            long seed,
            ParallelFor pool,
            Collective ranks) {
        this.config = config;
        this.seed = seed;
        this.pool = pool;
        this.ranks = ranks;
        random = new RandomStream(seed, RandomStream.Purpose.MINIBATCHES, ranks.rank());
        batch = new Minibatch(experience);
        WorkPlan plan = WorkPlan.of(policy.spec(), config, batch.slots.length);
        shuffler = new Shuffler(batch, plan.longestSequence(), pool);
        backpropagation = new Backpropagation(policy, config, extraTerms, plan, batch, pool);
        entropyWeight = new EntropyWeight(config, policy.spec().environment().actions());
        optimizer = new Optimizer(policy, config, backpropagation.gradients(), pool, ranks);
        adaptiveRate = new AdaptiveRate(config);
        advantageScale = new AdvantageScale(config.advantageWindow());
        widensCap = config.useNormalizedAdvantage() && config.advantageWindow() > 1;
        narrowing = NoiseNarrowing.of(policy, config, experience, ranks);
        skippedSteps = new SkippedSteps(config.maxSkippedSteps());
        metrics = new LearnerMetrics(extraTerms);
        totals = new LossTotals(extraTerms.size());
    }

    /** About what an updater and its policy take, actors included, for a storage of this many slots. */
    public static double bytes(NetworkSpec network, PpoConfig config, long slots, int threads) {
        WorkPlan plan = WorkPlan.of(network, config, slots);
        double weights =
                network.parameters().stream().mapToDouble(ParameterSpec::floats).sum();
        // Weights, their transposes and two moments, and all but the transposes again while they are being saved.
        double copies = 7 + plan.slices();
        double workspace = network.towers().stream()
                .mapToDouble(tower -> (double) tower.workspace(true) * plan.capacity()
                        + tower.workspace(false) / 2.0 * NetworkPolicy.batchFor(network, false))
                .sum();
        return Float.BYTES * (copies * weights + threads * workspace);
    }

    @Override
    public Map<String, Double> update(Storage storage, Rates rates) {
        if (storage.experience() != batch.experience) {
            throw new IllegalArgumentException("this updater was built for another storage");
        }
        int count = shuffler.begin(storage.trajectories());
        double explainedVariance = measureRollout(count);
        narrowing.ifPresent(noise -> noise.observe(batch.slots, count));
        batch.clip = rates.clip();
        random.reseed(seed, RandomStream.Purpose.MINIBATCHES, ranks.rank(), updates++);
        for (int epoch = 1; epoch <= config.ppoEpoch(); epoch++) {
            shuffler.shuffle(random);
            for (long i = 0; i < config.numMiniBatch(); i++) {
                batch.from = (int) (count * i / config.numMiniBatch());
                batch.to = (int) (count * (i + 1) / config.numMiniBatch());
                learnFromMinibatch(rates, epoch == config.ppoEpoch());
            }
        }
        if (learningRate(rates) > 0) narrowing.ifPresent(NoiseNarrowing::apply);
        Map<String, Double> report = metrics.drain();
        if (Double.isFinite(explainedVariance)) report.put("explained_variance", explainedVariance);
        report.put("learning_rate", learningRate(rates));
        if (config.useAdaptiveEntropyPen()) report.put("entropy_coef", entropyWeight.weight());
        report.put("clip_param", rates.clip());
        report.put("skipped_steps", (double) skippedSteps.total());
        narrowing
                .map(NoiseNarrowing::removedEntropy)
                .filter(entropy -> entropy > 0)
                .ifPresent(entropy -> report.put("narrowed_entropy", entropy));
        return report;
    }

    @Override
    public double learningRate(Rates rates) {
        return config.useAdaptiveLr() ? adaptiveRate.rate() : rates.learningRate();
    }

    /**
     * Sets how advantages are standardised, and returns the share of the returns' variance that the critic explained.
     */
    private double measureRollout(int count) {
        moments.includeAll();
        measure(batch.experience.returns(), count);
        double returnVariance = moments.variance(0);
        measure(batch.experience.advantages(), count);
        double variance = moments.variance(0);
        if (config.useNormalizedAdvantage()) {
            batch.advantageMean = moments.mean(0);
            double reach = AdvantageScale.BULK_DEVIATIONS * Math.sqrt(variance);
            moments.include(0, batch.advantageMean - reach, batch.advantageMean + reach);
            measure(batch.experience.advantages(), count);
            batch.advantageScale = advantageScale.update(variance, moments.variance(0));
        }
        return 1 - variance / returnVariance;
    }

    private void measure(float[] values, int count) {
        BatchMoments.Source source = (sums, from, to) -> {
            for (int i = from; i < to; i++) sums.add(0, values[batch.slots[i]]);
        };
        moments.measure(count, count, source, pool, ranks);
    }

    /** Every branch here depends on sums over all ranks, so they all take it together. */
    private void learnFromMinibatch(Rates rates, boolean lastEpoch) {
        int samples = batch.to - batch.from;
        double allSamples = overRanks(samples);
        if (allSamples == 0) return;
        batch.scale = 1 / allSamples;
        batch.entropyWeight = entropyWeight.weight();
        totals.clear();
        double norm = optimizer.gather(backpropagation.run(totals));
        if (!Double.isFinite(norm)) {
            Optional<String> badParameter = optimizer.firstBadParameter();
            optimizer.discard();
            skippedSteps.skipped(totals, badParameter);
            return;
        }
        if (config.useAdaptiveLr()) adaptiveRate.adapt(overRanks(totals.divergence) / allSamples);
        // A fixed cap would cut down just the minibatches that hold a rare large loss.
        double meanSquare = widensCap ? overRanks(totals.squaredAdvantages) / allSamples : 1;
        double cap = config.maxGradNorm() * Math.sqrt(Math.max(1, meanSquare));
        optimizer.step(Math.min(1, cap / (norm + 1e-6)), learningRate(rates));
        if (config.useAdaptiveEntropyPen()) {
            entropyWeight.adapt(overRanks(totals.entropy) / allSamples, learningRate(rates));
        }
        skippedSteps.stepped();
        if (samples > 0) metrics.add(totals, samples, norm, lastEpoch);
    }

    private double overRanks(double value) {
        pooled[0] = value;
        ranks.sum(pooled);
        return pooled[0];
    }

    private Stream<Resumable> parts() {
        return Stream.concat(
                Stream.of(optimizer, adaptiveRate, advantageScale, entropyWeight, skippedSteps), narrowing.stream());
    }

    @Override
    public void save(Checkpoint checkpoint) {
        checkpoint.put(UPDATES, Tensor.ofLongs(updates));
        parts().forEach(part -> part.save(checkpoint));
    }

    @Override
    public void load(Checkpoint checkpoint) {
        updates = checkpoint.count(UPDATES);
        parts().forEach(part -> part.load(checkpoint));
    }
}
