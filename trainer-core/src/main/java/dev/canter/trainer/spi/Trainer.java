package dev.canter.trainer.spi;

import dev.canter.policy.agent.AgentManager;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.reporting.Phase;
import dev.canter.trainer.watch.SimulatorWatch;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The base of all trainers. A trainer says how experience is collected; progress, reports, checkpoints, resuming,
 * signals and evaluation are done for it. One thread at a time calls it.
 */
public abstract class Trainer implements Resumable, AutoCloseable {
    protected final TrainerContext context;

    private final AtomicLong phasesBegun = new AtomicLong();

    protected Trainer(TrainerContext context) {
        this.context = context;
    }

    /**
     * The figures of one rollout and its update.
     *
     * @param steps the environment steps that this rank really took
     * @param learnerMetrics by name, without the {@code learner/} prefix
     * @param scalars further figures, by their full tag
     */
    public record Iteration(long steps, Map<String, Double> learnerMetrics, Map<String, Double> scalars) {
        public Iteration(long steps, Map<String, Double> learnerMetrics) {
            this(steps, learnerMetrics, Map.of());
        }
    }

    /** Collects a rollout and learns from it. A run is saved or stopped only between two of these. */
    public Iteration iterate() {
        AgentManager agent = context.agent();
        phasesBegun.incrementAndGet();
        agent.eval();
        agent.beforeRollout();
        long steps = collect();
        return SimulatorWatch.update(() -> learnFrom(steps));
    }

    /**
     * How many phases {@link #iterate} has begun; each call has two, collecting and then learning. After a failure,
     * this tells whether the agent can still be saved, because collecting does not change it.
     *
     * @hidden
     */
    public final long phasesBegun() {
        return phasesBegun.get();
    }

    private Iteration learnFrom(long steps) {
        AgentManager agent = context.agent();
        long start = System.nanoTime();
        long waitedBefore = context.ranks().waitedNanos();
        agent.train();
        awaitOtherRanks();
        phasesBegun.incrementAndGet();
        Map<String, Double> metrics = learn();
        agent.eval();
        long waited = context.ranks().waitedNanos() - waitedBefore;
        context.recorder().time(Phase.PEERS, waited);
        context.recorder().time(Phase.LEARNING, System.nanoTime() - start - waited);
        return new Iteration(steps, metrics);
    }

    /** If another rank's simulator has failed, this throws while the agent is still unchanged and can be saved. */
    private void awaitOtherRanks() {
        context.ranks().sum(new double[1]);
    }

    /** Fills the agent's storage with a rollout, records its episodes, and returns the steps taken. */
    protected abstract long collect();

    /** Updates the agent, which is in training mode, and returns the learner's metrics. */
    protected Map<String, Double> learn() {
        Map<String, Double> metrics = context.agent().update();
        context.agent().afterUpdate();
        return metrics;
    }

    /**
     * Is called before each save of the resume state. A trainer that collects between iterations must stop doing so
     * here.
     */
    public void pause() {}

    /** Stores the trainer's own state, beyond that of the agent and the environments. */
    @Override
    public void save(Checkpoint checkpoint) {}

    @Override
    public void load(Checkpoint checkpoint) {}

    /** Releases what the trainer itself holds; the context's parts are closed for it. */
    @Override
    public void close() {}
}
