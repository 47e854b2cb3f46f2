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
 * decides what to learn from, and a {@link StepController} how far to step. A {@link GradientEngine} computes the
 * gradients and changes the weights.
 */
public final class PpoUpdater implements Updater {
    private static final String UPDATES = "optimizer.updates";

    private final PpoConfig config;
    private final Experience experience;
    private final long seed;
    private final ParallelFor pool;
    private final Collective ranks;
    private final GradientEngine engine;
    private final RandomStream random;
    private final Shuffler shuffler;
    private final AdvantageNormalizer advantages;
    private final StepController steps;
    private final Optional<NoiseNarrowing> narrowing;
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
        this.pool = pool;
        this.ranks = ranks;
        config = objective.config();
        EngineConfig engineConfig =
                objective.engineConfig(policy.spec(), experience.samples().slots());
        // Allocate the losses' columns now, so that a lack of memory shows at the start of the run.
        engineConfig.columns().forEach(column -> column.in(experience));
        engine = backend.newEngine(policy, experience, engineConfig, pool, ranks);
        random = new RandomStream(seed, RandomStream.Purpose.MINIBATCHES, ranks.rank());
        shuffler = new Shuffler(experience, engineConfig.longestSequence(), pool);
        advantages = new AdvantageNormalizer(config, pool, ranks);
        steps = new StepController(objective, policy.spec().environment().actions(), engine, advantages, ranks);
        narrowing = NoiseNarrowing.of(policy.spec(), config, engine, experience, ranks);
    }

    @Override
    public Map<String, Double> update(Storage storage, Rates rates) {
        if (storage.experience() != experience) {
            throw new IllegalArgumentException("this updater was built for another storage");
        }
        int samples = shuffler.beginRollout(storage.trajectories());
        advantages.measure(experience, shuffler.trainableSlots(), samples);
        narrowing.ifPresent(noise -> noise.observe(shuffler.trainableSlots(), samples, pool));
        steps.beginUpdate(rates);
        engine.beginUpdate(shuffler.trainableSlots(), samples, steps);
        random.reseed(seed, RandomStream.Purpose.MINIBATCHES, ranks.rank(), updates++);
        for (int epoch = 1, minibatches = 0; epoch <= config.ppoEpoch(); epoch++) {
            if (epoch == config.ppoEpoch()) steps.beginLastEpoch(minibatches);
            shuffler.shuffle(random);
            for (int index = 0; index < config.numMiniBatch(); index++) {
                Minibatch batch = shuffler.minibatch(index, config.numMiniBatch());
                double allSamples = steps.sumOverRanks(batch.size());
                if (allSamples == 0) continue;
                engine.learnFrom(batch, allSamples);
                minibatches++;
            }
        }
        engine.endUpdate();
        if (learningRate(rates) > 0) narrowing.ifPresent(NoiseNarrowing::apply);

        Map<String, Double> report = steps.report();
        double narrowedEntropy = narrowing.map(NoiseNarrowing::removedEntropy).orElse(0.0);
        if (narrowedEntropy > 0) report.put("narrowed_entropy", narrowedEntropy);
        return report;
    }

    @Override
    public double learningRate(Rates rates) {
        return steps.learningRate(rates);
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
        return Stream.concat(Stream.of(engine, advantages, steps), narrowing.stream());
    }
}
