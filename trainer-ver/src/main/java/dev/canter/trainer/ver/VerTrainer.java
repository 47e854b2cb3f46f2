package dev.canter.trainer.ver;

import dev.canter.common.BadInputException;
import dev.canter.policy.agent.AgentManager;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.compute.CpuBackend;
import dev.canter.policy.network.CustomPolicies;
import dev.canter.trainer.spi.Trainer;
import dev.canter.trainer.spi.TrainerContext;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Variable Experience Rollout. It learns from as many steps as lock-step PPO, but takes them from whichever
 * environments deliver first. Steps that are in flight when a rollout closes go on simulating during the update, and
 * belong to the next rollout. The thread that calls this trainer is the <em>learner</em>.
 */
final class VerTrainer extends Trainer {
    private final VerConfig config;
    private final VerStorage storage;
    private final ActingWeights weights;
    private final RolloutCollector collector;
    private final PreemptionDecider decider;
    private final Map<String, Double> scalars = new LinkedHashMap<>();
    private Optional<PreemptionDecider.Plan> plan = Optional.empty();
    private boolean collecting;
    private long collectingSince;
    private double collectSeconds;
    private long learnNanos;

    VerTrainer(TrainerContext context) {
        super(context);
        config = context.config().section(VerConfig.class);
        if (!(context.agent().storage() instanceof VerStorage verStorage)) {
            throw new BadInputException(
                    "rl.agent.type = " + context.config().agent().type()
                            + ", but VER needs an agent that takes its storage from AgentSetup.newStorage()");
        }
        storage = verStorage;
        String device = context.config().run().device();
        if (config.overlapRolloutsAndLearn()
                && !device.equals(CpuBackend.NAME)
                && CustomPolicies.isCustom(context.agent().policy())) {
            throw new BadInputException("rl.ver.overlap_rollouts_and_learn = true, but copies of the agent's own policy"
                    + " would act on the CPU, and not on device = " + device + "; set it to false");
        }
        weights = new ActingWeights(
                context.agent(),
                config.overlapRolloutsAndLearn(),
                context.updates().getAsLong());
        decider = new PreemptionDecider(
                (long) context.config().run().numEnvironments()
                        * context.config().ppo().numSteps(),
                config.overlapRolloutsAndLearn());
        collector = new RolloutCollector(context, config, storage, weights);
    }

    @Override
    public Iteration iterate() {
        scalars.clear();
        Iteration iteration = super.iterate();
        long version = context.updates().getAsLong();
        Map<String, Double> metrics = new LinkedHashMap<>(iteration.learnerMetrics());
        metrics.putAll(RolloutMetrics.of(storage, (int) iteration.steps(), version));
        decider.observe(iteration.steps(), collectSeconds, (double) learnNanos / 1e9);
        plan = Optional.of(decider.plan(context.ranks()));
        storage.release();

        long start = System.nanoTime();
        weights.publish(version + 1);
        putMillis("timing/learner/overlap_transfers_ms", System.nanoTime() - start);
        return new Iteration(iteration.steps(), metrics, new LinkedHashMap<>(scalars));
    }

    @Override
    protected long collect() {
        long start = System.nanoTime();
        openRollout();
        int steps = collector.finishRollout(deadline());
        collecting = false;
        collectSeconds = (double) Math.max(1, collector.closedAt() - collectingSince) / 1e9;

        putMillis("timing/learner/synchronize_ms", System.nanoTime() - start);
        scalars.put("timing/policy/rollout_ms", collectSeconds * 1e3);
        scalars.put("preemption_decider/real_steps_collected", (double) collector.drainTimings(scalars));
        scalars.put("preemption_decider/real_rollout_time", collectSeconds * 1e3);
        plan.ifPresent(planned -> {
            scalars.put("preemption_decider/expected_steps_collected", planned.steps());
            scalars.put("preemption_decider/expected_rollout_time", planned.seconds() * 1e3);
        });
        if (config.overlapRolloutsAndLearn()) openRollout();
        return steps;
    }

    /** The {@link System#nanoTime} at which to end this rollout even if it is not full, if the ranks planned one. */
    private OptionalLong deadline() {
        boolean mayPreempt =
                config.variableExperience() && context.config().ddppo().preempts();
        if (!mayPreempt || plan.isEmpty() || !plan.get().cutsShort()) return OptionalLong.empty();
        return OptionalLong.of(collectingSince + (long) (plan.get().seconds() * 1e9));
    }

    private void openRollout() {
        if (!collecting) collectingSince = System.nanoTime();
        collecting = true;
        collector.open();
    }

    @Override
    protected Map<String, Double> learn() {
        AgentManager agent = context.agent();
        long waitedBefore = context.ranks().waitedNanos();
        long start = System.nanoTime();
        Map<String, Double> metrics = agent.update();
        long updated = System.nanoTime();
        agent.afterUpdate();
        learnNanos = System.nanoTime() - start - (context.ranks().waitedNanos() - waitedBefore);
        putMillis("timing/learner/learn_ms", learnNanos);
        putMillis("timing/learner/compute_returns_ms", storage.returnsNanos());
        putMillis("timing/learner/update_agent_ms", updated - start - storage.returnsNanos());
        putMillis("timing/learner/after_update_ms", System.nanoTime() - updated);
        return metrics;
    }

    private void putMillis(String tag, long nanos) {
        scalars.put(tag, (double) nanos / 1e6);
    }

    @Override
    public void pause() {
        collector.pause();
    }

    @Override
    public void save(Checkpoint checkpoint) {
        collector.save(checkpoint);
    }

    @Override
    public void load(Checkpoint checkpoint) {
        if (context.episodesContinue()) collector.load(checkpoint);
    }

    @Override
    public void close() {
        collector.close();
    }
}
