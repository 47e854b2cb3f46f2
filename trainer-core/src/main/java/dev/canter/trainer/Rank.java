package dev.canter.trainer;

import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.reporting.Recorder;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.run.RunPlan;
import dev.canter.trainer.spi.ShardWorker;
import dev.canter.trainer.spi.Trainer;
import dev.canter.trainer.spi.TrainerContext;
import dev.canter.trainer.team.Member;
import dev.canter.trainer.team.Mishaps;
import dev.canter.trainer.team.Tally;
import dev.canter.trainer.team.Team;
import dev.canter.trainer.workers.Workers;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32C;

/** The environments and the trainer of one rank, at work on its learner. */
final class Rank implements Member {
    private final RunPlan plan;
    private final Learner learner;
    private final Workers workers;
    private final RowLedger episodes;
    private final Trainer trainer;

    /** Adds what must be closed to {@code resources}. */
    Rank(RunPlan plan, Team team, Learner learner, Workers workers, Recorder recorder, List<AutoCloseable> resources) {
        this.plan = plan;
        this.learner = learner;
        this.workers = workers;
        workers.restarts().tell(recorder::warning);
        long dropped = team.leads() ? plan.bookmark().droppedSteps() : 0;
        episodes = new RowLedger(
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
        resources.add(trainer);
        plan.checkpoint().ifPresent(trainer::load);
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
    public Tally iterate() {
        Trainer.Iteration iteration = trainer.iterate();
        return new Tally(iteration.steps(), episodes.drain(), iteration.learnerMetrics(), iteration.scalars());
    }

    @Override
    public void save(Checkpoint checkpoint) {
        trainer.pause();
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
    public Mishaps mishaps() {
        return new Mishaps(episodes.dropped(), workers.restarts().count());
    }

    @Override
    public List<String> metrics() {
        return plan.spec().metrics();
    }
}
