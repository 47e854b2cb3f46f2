package dev.canter.trainer;

import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.reporting.Recorder;
import dev.canter.trainer.ranks.RankConnection;
import dev.canter.trainer.ranks.RankStates;
import dev.canter.trainer.run.CloseStack;
import dev.canter.trainer.run.RunPlan;
import dev.canter.trainer.run.RunProgress;
import dev.canter.trainer.spi.ShardWorker;
import dev.canter.trainer.spi.Trainer;
import dev.canter.trainer.spi.TrainerContext;
import dev.canter.trainer.support.SavedRecurrentStates;
import dev.canter.trainer.watch.SimulatorWatch;
import dev.canter.trainer.workers.EnvWarnings;
import dev.canter.trainer.workers.Workers;
import java.util.Optional;
import java.util.zip.CRC32C;

/**
 * One process's share of a run: its agent, its environments and the trainer that connects them. Every rank has one.
 * Calls that may enter a simulator go through {@link SimulatorWatch}, which turns a hang into an exception.
 */
final class Rank {
    private final RunPlan plan;
    private final RankConnection ranks;
    private final RankAgent agent;
    private final Workers workers;
    private final EnvWarnings warnings;
    private final RankEpisodes episodes;
    private final Trainer trainer;
    private final SimulatorWatch.Closer trainerCloser;
    private final boolean trainerHasOwnState;

    /** The steps that a row has taken, on average. They are counted here because a failed simulator cannot be asked. */
    private long stepsPerRow;

    /** How many updates the run had made when the latest iteration began. */
    private volatile long updatesAtIteration = -1;

    /** {@link Trainer#phasesBegun} when the latest iteration began. */
    private volatile long phasesAtIteration;

    /** Creates or restores the trainer, and adds it to {@code resources}. */
    Rank(
            RunPlan plan,
            RankConnection ranks,
            RankAgent agent,
            Workers workers,
            Recorder recorder,
            CloseStack resources) {
        this.plan = plan;
        this.ranks = ranks;
        this.agent = agent;
        this.workers = workers;
        workers.restarts().reportTo(recorder::warning);
        warnings = new EnvWarnings(recorder::warning);

        // The saved count of dropped steps is that of all ranks, so only one of them goes on from it.
        long dropped = ranks.isLeader() ? plan.loopState().droppedSteps() : 0;
        episodes = new RankEpisodes(
                plan.spec(), plan.config().run().numEnvironments(), progress().updates(), dropped, recorder);
        Optional<Checkpoint> midEpisode = plan.checkpoint().filter(Workers::continuesEpisodes);
        midEpisode.ifPresent(episodes::load);
        // Staggered first episodes are cut short unless they end early by themselves, which would bias the means.
        if (midEpisode.isEmpty() && plan.config().env().staggerStarts()) episodes.excludeRunning();

        trainer = plan.trainer()
                .create(new TrainerContext(
                        plan.config(),
                        agent.manager(),
                        workers.shards(),
                        agent.pool(),
                        ranks,
                        episodes,
                        recorder,
                        progress()::updates,
                        midEpisode.isPresent()));
        trainerCloser = resources.push(SimulatorWatch.closer(trainer));
        stepsPerRow = plan.checkpoint().map(Workers::stepCounter).orElse(0L);
        // A trial save shows whether the trainer keeps anything besides the policy's recurrent states.
        trainerHasOwnState = SimulatorWatch.call(() -> {
            plan.checkpoint().ifPresent(trainer::load);
            pause();
            var state = new Checkpoint();
            trainer.save(state);
            return !SavedRecurrentStates.isAllOf(state);
        });
    }

    /** Collects a rollout and learns from it, in step with the other ranks. Returns this rank's figures. */
    UpdateStats iterate() {
        Trainer.Iteration iteration = SimulatorWatch.call(() -> {
            phasesAtIteration = trainer.phasesBegun();
            updatesAtIteration = progress().updates();
            return trainer.iterate();
        });
        stepsPerRow += Math.ceilDiv(iteration.steps(), plan.config().run().numEnvironments());
        return new UpdateStats(
                iteration.steps(), episodes.endUpdate(ranks), iteration.learnerMetrics(), iteration.scalars());
    }

    /** Stores all that this rank needs for an exact resume. */
    void save(Checkpoint state) {
        SimulatorWatch.run(() -> {
            pause();
            agent.manager().saveResumeState(state);
            workers.save(state);
            episodes.save(state);
            trainer.save(state);
        });
    }

    private void pause() {
        trainer.pause();
        warnings.collect(workers.shards());
    }

    /**
     * Whether {@link #saveWithoutEpisodes} would store the last whole update after a failure. It would not if learning
     * had begun, or if the trainer has state of its own, which the unfinished rollout may have changed.
     */
    boolean canSaveWithoutEpisodes() {
        boolean midIteration = updatesAtIteration == progress().updates();
        boolean onlyCollected = trainer.phasesBegun() == phasesAtIteration + 1;
        return !trainerHasOwnState && (!midIteration || onlyCollected);
    }

    /** Stores a state from which a resume begins new episodes. It calls no simulator and no other rank. */
    void saveWithoutEpisodes(Checkpoint state) {
        agent.manager().saveResumeState(state);
        Workers.saveWithoutEpisodes(state, stepsPerRow);
        RankStates.setCount(state, ranks.size());
    }

    /** Nothing can be collected or saved afterwards. */
    void closeEnvironments() {
        trainerCloser.close();
        workers.close();
    }

    /** A checksum that is equal on ranks with equal weights and input statistics. */
    long weightsChecksum() {
        var sum = new CRC32C();
        agent.weights().tensors().values().forEach(tensor -> sum.update(tensor.bytes()));
        return sum.getValue();
    }

    FaultCounts faults() {
        return new FaultCounts(episodes.droppedSteps(), workers.restarts().count());
    }

    /** The shard whose timings and diagnostics are reported. */
    ShardWorker firstShard() {
        return workers.shards().getFirst();
    }

    RunPlan plan() {
        return plan;
    }

    RankAgent agent() {
        return agent;
    }

    RunProgress progress() {
        return agent.progress();
    }
}
