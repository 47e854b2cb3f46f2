package dev.canter.trainer;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Failures;
import dev.canter.common.internal.FileErrors;
import dev.canter.common.internal.Redactor;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.reporting.Recorder;
import dev.canter.reporting.worker.Reporter;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.config.Settings;
import dev.canter.trainer.folder.CheckpointFolder;
import dev.canter.trainer.folder.FolderLock;
import dev.canter.trainer.folder.PlatformInfo;
import dev.canter.trainer.folder.RunFolder;
import dev.canter.trainer.folder.SlurmJobFolder;
import dev.canter.trainer.ranks.AveragingRecorder;
import dev.canter.trainer.ranks.BufferedRecorder;
import dev.canter.trainer.ranks.LostRankWatchdog;
import dev.canter.trainer.ranks.RankConnection;
import dev.canter.trainer.ranks.RankLauncher;
import dev.canter.trainer.ranks.RankStates;
import dev.canter.trainer.ranks.StartupBarrier;
import dev.canter.trainer.run.BestPolicy;
import dev.canter.trainer.run.CloseStack;
import dev.canter.trainer.run.FinishedRun;
import dev.canter.trainer.run.InstalledSchema;
import dev.canter.trainer.run.RunPlan;
import dev.canter.trainer.run.RunPlanner;
import dev.canter.trainer.run.SlowStartNotice;
import dev.canter.trainer.run.SlurmRequeue;
import dev.canter.trainer.run.StopRequest;
import dev.canter.trainer.run.StopSignals;
import dev.canter.trainer.watch.SimulatorWatch;
import dev.canter.trainer.workers.Workers;
import dev.canter.transport.ranks.RankFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * Takes one process from its settings to the point where it can train: it joins the other ranks, locks the folder,
 * plans the run, checks that all ranks agree, and builds the parts. Everything that can be refused comes before the
 * first write, so bad input leaves an existing run as it was.
 */
final class RunSetup {
    /** What rank 0 tells the others once it has locked the run. */
    record LockedRun(String folder, String checkpointFolder, boolean resumes, boolean complete) {}

    private final TrainingOptions options;
    private final StopRequest stop;
    private final StopSignals signals;
    private final SimulatorWatch watch;
    private final CloseStack resources;
    private final RankConnection ranks;
    private final LostRankWatchdog watchdog;
    private final SlowStartNotice slowStart;

    /** Whether {@code mpirun} or {@code srun} started this process. */
    private final boolean launched;

    /** Each rank chooses a folder to meet the others in, and then takes the one of rank 0. */
    private RunFolder folder;

    /** Whether the planned run has nothing left to train or write, so that no rank need start. */
    private boolean complete;

    /** Returns once all ranks have joined. Whatever this object opens is added to {@code resources}. */
    private RunSetup(
            TrainingOptions options,
            StopRequest stop,
            StopSignals signals,
            SimulatorWatch watch,
            CloseStack resources) {
        this.options = options;
        this.stop = stop;
        this.signals = signals;
        this.watch = watch;
        this.resources = resources;
        RankLauncher launcher = options.launcher().get();
        launched = launcher.launchId().isPresent();
        // Secrets do not identify an experiment: a requeued job must find its folder though a token was renewed.
        Settings experiment = options.runFolder() == null
                ? Config.hideSecrets(options.settings(), new InstalledSchema(options.catalog()))
                : options.settings();
        folder = RunFolder.choose(experiment, options.runFolder(), launcher.launchId());
        Path chosen = folder.path();
        resources.push(() -> SlurmJobFolder.removeIfUnused(chosen));
        try {
            ranks = resources.push(launcher.connect(options.settings(), folder));
        } catch (RankFailure e) {
            throw RankException.of(e, true);
        }
        slowStart = resources.push(new SlowStartNotice());
        watchdog = resources.push(new LostRankWatchdog());
        if (options.handlesSignals()) watchdog.watch(ranks, watch::fail);
    }

    /** The checked settings of a new run. It joins no rank and opens no folder. */
    static Config checkedConfig(TrainingOptions options) {
        try (var _ = SimulatorWatch.open(options::print)) {
            return new RunPlanner(options.settings(), options.catalog(), RankLauncher.alone()).config();
        }
    }

    /** Plans the run, calls {@code train} unless the run is complete already, and closes all that was opened. */
    static TrainingResult withPlan(
            TrainingOptions options, StopRequest stop, BiFunction<RunSetup, RunPlan, RunEnd> train) {
        Reporter.missingJvmOption().ifPresent(option -> {
            throw new BadInputException("training needs a JVM option; start Java with " + option);
        });
        try (var signals = new StopSignals(stop);
                var watch = SimulatorWatch.open(line -> options.print("Warning: " + line))) {
            if (options.handlesSignals()) signals.install();
            stop.holdInterrupt();
            TrainingResult result;
            try (var resources = new CloseStack()) {
                result = new RunSetup(options, stop, signals, watch, resources).planAndTrain(train);
            }
            // SLURM ends a job as soon as it is requeued, so that comes after everything is closed.
            if (result.rank() > 0 || !result.requeued()) return result;
            return SlurmRequeue.requeue(stop.cause().orElseThrow(), options::print) ? result : result.withoutRequeue();
        } catch (RuntimeException | Error e) {
            throw Failures.unchecked(Redactor.redact(e));
        } finally {
            stop.restoreInterrupt();
        }
    }

    private TrainingResult planAndTrain(BiFunction<RunSetup, RunPlan, RunEnd> train) {
        try {
            RunPlan plan = plan();
            if (complete && isLeader()) FinishedRun.explain(plan, options::print);
            RunEnd end = complete ? RunEnd.finished(plan.savedProgress()) : train.apply(this, plan);
            // Ranks that leave from now on do not count as lost.
            watchdog.close();
            return new TrainingResult(
                    end,
                    ranks.rank(),
                    folder,
                    options.environment(),
                    plan.sharedConfig().secretSettings());
        } catch (StartupBarrier.Refusal refusal) {
            throw RankException.of(refusal);
        } catch (RuntimeException | Error e) {
            ranks.abort(e);
            throw e instanceof RankFailure lost ? RankException.of(lost, isLeader()) : Failures.unchecked(e);
        }
    }

    boolean isLeader() {
        return ranks.isLeader();
    }

    /** Plans the run on every rank. If the input of one is bad, all refuse to start. */
    private RunPlan plan() {
        // The ranks that mpirun or srun starts see each other's heartbeats only through the folder that each chose for
        // itself.
        if (launched) {
            StartupBarrier.requireSame(
                    ranks, Map.of("the run folder", folder.path().normalize().toString()));
        }
        if (isLeader()) slowStart.start(options::print);
        var planner = new RunPlanner(options.settings(), options.catalog(), ranks.placement());
        RunPlan plan = isLeader() ? planAsLeader(planner) : planAsFollower(planner);
        if (ranks.size() > 1) {
            Map<String, String> values = new HashMap<>();
            plan.sharedConfig().values().forEach((key, value) -> values.put(key, value.toString()));
            values.put("the version of Canter", PlatformInfo.canterVersion());
            values.put("the environment's spec", plan.spec().toString());
            values.put("the model's digest", plan.model().text());
            StartupBarrier.requireSame(ranks, values);
            ranks.setDeadlines(plan.config().ddppo());
        }
        return plan;
    }

    private RunPlan planAsLeader(RunPlanner planner) {
        RunPlan plan = StartupBarrier.pass(ranks, () -> planner.lockAndPlan(folder, resources));
        complete = FinishedRun.isComplete(plan, folder);
        ranks.broadcast(new LockedRun(
                folder.path().toString(),
                folder.checkpoints().path().toString(),
                plan.saved().isPresent(),
                complete));
        // The resume state is sent, because another machine may see an older version of the file.
        plan.checkpoint().ifPresent(ranks::broadcastCheckpoint);
        StartupBarrier.pass(ranks);
        return plan;
    }

    private RunPlan planAsFollower(RunPlanner planner) {
        StartupBarrier.pass(ranks);
        LockedRun run = ranks.receive(LockedRun.class);
        folder = new RunFolder(Path.of(run.folder()), new CheckpointFolder(Path.of(run.checkpointFolder())));
        complete = run.complete();
        Optional<Checkpoint> state =
                run.resumes() ? Optional.of(RankStates.of(ranks.rank(), ranks.receiveCheckpoint())) : Optional.empty();
        return StartupBarrier.pass(ranks, () -> planner.planAsFollower(folder, state, resources));
    }

    /** Builds or restores the parts of rank 0. */
    TrainingLoop newLoop(RunPlan plan) {
        // A STOP file that exists now is left from an earlier run. One created later must stop this run.
        boolean staleStopFile = Files.exists(folder.stopFile());
        RankAgent agent = RankAgent.build(plan, ranks, resources);
        var best = new BestPolicy(plan.config().eval(), folder.checkpoints().best(), plan.changesBestScore());
        // Environments may take minutes to start, so a new run opens its reports first. A resumed run writes nothing
        // until its environments have accepted their saved state.
        Optional<Workers> restored = plan.saved().map(_ -> startWorkers(plan));
        slowStart.close();
        RunReports reports = openReports(plan);
        try {
            reports.begin(StartupSummary.lines(plan, folder, agent, ranks.placement()), staleStopFile);
            Recorder recorder = new AveragingRecorder(reports.reporter(), ranks.size());
            var rank = new Rank(plan, ranks, agent, restored.orElseGet(() -> startWorkers(plan)), recorder, resources);
            reports.recordStart(SimulatorWatch.call(rank.firstShard()::diagnostics));
            var leader = resources.push(new Leader(ranks, rank, recorder, stop));
            var checkpoints = new CheckpointWriter(rank, leader, reports, best, options.listeners());
            var updates = new UpdateReporter(rank, leader, reports, checkpoints, stop, resources);
            plan.model().describeChange().ifPresent(change -> {
                throw new BadInputException(change);
            });
            signals.reportTo(reports.reporter()::message);
            watch.reportWarningsTo(reports.reporter()::warning);
            return new TrainingLoop(rank, leader, reports, updates, checkpoints, options, stop);
        } catch (IOException | RuntimeException | Error e) {
            reports.fail(e, agent.progress().steps());
            throw e instanceof IOException io ? cannotWrite(io) : Failures.unchecked(e);
        }
    }

    private RunReports openReports(RunPlan plan) {
        try {
            return resources.push(new RunReports(plan, folder, options, ranks.size()));
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    private BadInputException cannotWrite(IOException e) {
        return new BadInputException(
                "cannot write the run in " + folder.path() + ": " + FileErrors.reasonAndFile(e)
                        + "; check the permissions and the free space",
                e);
    }

    /** Builds or restores the parts of any other rank. */
    Follower newFollower(RunPlan plan) {
        resources.push(FolderLock.guard(folder.path()));
        RankAgent agent = RankAgent.build(plan, ranks, resources);
        var recorder = new BufferedRecorder();
        return new Follower(
                ranks, new Rank(plan, ranks, agent, startWorkers(plan), recorder, resources), recorder, stop);
    }

    private Workers startWorkers(RunPlan plan) {
        // An interrupt from before now asks for a clean stop. It must not break off the start of a simulator.
        stop.holdInterrupt();
        Config config = plan.config();
        Workers workers = resources.push(Workers.start(
                plan.environment(),
                plan.spec(),
                config.run().numEnvironments(),
                plan.trainer().environmentWorkers(config, plan.environment().factory()),
                config.run().threadCount(),
                folder.workerLogs(ranks.rank())));
        plan.checkpoint().ifPresent(workers::load);
        return workers;
    }
}
