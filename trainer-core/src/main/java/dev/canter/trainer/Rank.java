package dev.canter.trainer;

import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.reporting.Recorder;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.ranks.FaultCounts;
import dev.canter.trainer.ranks.Member;
import dev.canter.trainer.ranks.RankConnection;
import dev.canter.trainer.ranks.UpdateStats;
import dev.canter.trainer.run.RunPlan;
import dev.canter.trainer.spi.ShardWorker;
import dev.canter.trainer.spi.Trainer;
import dev.canter.trainer.spi.TrainerContext;
import dev.canter.trainer.support.SavedRecurrentStates;
import dev.canter.trainer.watch.SimulatorWatch;
import dev.canter.trainer.workers.EnvWarnings;
import dev.canter.trainer.workers.Workers;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32C;

/** The environments and the trainer of one rank, at work on its learner. */
final class Rank implements Member {
    private final RunPlan plan;
    private final RankConnection team;
    private final Learner learner;
    private final Workers workers;
    private final EnvWarnings warnings;
    private final RankEpisodes episodes;
    private final Trainer trainer;
    private final SimulatorWatch.Closer trainerCloser;
    private final boolean trainerHasOwnState;

    /** The steps of each row, on average, which is known even when the simulator is not to be asked. */
    private long stepCounter;

    /** The updates of the run, and the phases of the trainer, before the latest iteration. */
    private volatile long updatesBefore = -1;

    private volatile long phasesBefore;

    /** Adds what must be closed to {@code resources}. */
    Rank(
            RunPlan plan,
            RankConnection team,
            Learner learner,
            Workers workers,
            Recorder recorder,
            List<AutoCloseable> resources) {
        this.plan = plan;
        this.team = team;
        this.learner = learner;
        this.workers = workers;
        workers.restarts().tell(recorder::warning);
        warnings = new EnvWarnings(recorder::warning);
        long dropped = team.leads() ? plan.bookmark().droppedSteps() : 0;
        episodes = new RankEpisodes(
                plan.spec(),
                plan.config().run().numEnvironments(),
                learner.progress().updates(),
                dropped,
                recorder);
        Optional<Checkpoint> continued = plan.checkpoint().filter(Workers::continuesEpisodes);
        continued.ifPresent(episodes::load);
        // Of staggered first episodes, only the short ones would end by themselves.
        if (continued.isEmpty() && plan.config().env().staggerStarts()) episodes.leaveOutRunning();
        trainer = plan.trainer()
                .create(new TrainerContext(
                        plan.config(),
                        learner.agent(),
                        workers.shards(),
                        learner.pool(),
                        team,
                        episodes,
                        recorder,
                        learner.progress()::updates,
                        continued.isPresent()));
        trainerCloser = SimulatorWatch.closer(trainer);
        resources.add(trainerCloser);
        stepCounter = plan.checkpoint().map(Workers::stepCounter).orElse(0L);
        trainerHasOwnState = SimulatorWatch.call(() -> {
            plan.checkpoint().ifPresent(trainer::load);
            var state = new Checkpoint();
            trainer.pause();
            warnings.collect(workers.shards());
            trainer.save(state);
            return !SavedRecurrentStates.isAllOf(state);
        });
    }

    /** Builds the environments, in their saved state if there is one, and adds them to {@code resources}. */
    static Workers startWorkers(RunPlan plan, Path logs, List<AutoCloseable> resources) {
        Config config = plan.config();
        Workers workers = Workers.start(
                plan.environment(),
                plan.spec(),
                config.run().numEnvironments(),
                plan.trainer().environmentWorkers(config, plan.environment().factory()),
                config.run().threadCount(),
                logs);
        resources.add(workers);
        plan.checkpoint().ifPresent(workers::load);
        return workers;
    }

    /** The shard that timings and diagnostics are taken from. */
    ShardWorker firstShard() {
        return workers.shards().getFirst();
    }

    @Override
    public UpdateStats iterate() {
        Trainer.Iteration iteration = SimulatorWatch.call(() -> {
            phasesBefore = trainer.phasesBegun();
            updatesBefore = learner.progress().updates();
            return trainer.iterate();
        });
        stepCounter += Math.ceilDiv(iteration.steps(), plan.config().run().numEnvironments());
        return new UpdateStats(
                iteration.steps(), episodes.drain(team), iteration.learnerMetrics(), iteration.scalars());
    }

    @Override
    public void save(Checkpoint checkpoint) {
        SimulatorWatch.run(() -> pauseAndSave(checkpoint));
    }

    /**
     * Whether, after a failure, the agent is as the last counted update left it, and is all that a resume needs. A
     * trainer's own state may have moved on in the rollout that was cut short.
     */
    boolean canSaveWithoutEpisodes() {
        boolean iterationBegun = updatesBefore == learner.progress().updates();
        return !trainerHasOwnState && (!iterationBegun || trainer.phasesBegun() == phasesBefore + 1);
    }

    /** Calls no simulator. */
    void saveWithoutEpisodes(Checkpoint checkpoint) {
        learner.agent().saveResumeState(checkpoint);
        Workers.saveWithoutEpisodes(checkpoint, stepCounter);
    }

    @Override
    public void closeEnvironments() {
        trainerCloser.close();
        workers.close();
    }

    private void pauseAndSave(Checkpoint checkpoint) {
        trainer.pause();
        warnings.collect(workers.shards());
        learner.agent().saveResumeState(checkpoint);
        workers.save(checkpoint);
        episodes.save(checkpoint);
        trainer.save(checkpoint);
    }

    @Override
    public String digest() {
        var sum = new CRC32C();
        learner.weights().tensors().values().forEach(tensor -> sum.update(tensor.bytes()));
        return Long.toHexString(sum.getValue());
    }

    @Override
    public FaultCounts mishaps() {
        return new FaultCounts(episodes.dropped(), workers.restarts().count());
    }

    @Override
    public List<String> metrics() {
        return plan.spec().metrics();
    }
}
