package dev.canter.trainer;

import dev.canter.common.BadInputException;
import dev.canter.common.files.OutputFiles;
import dev.canter.common.files.Replaceable;
import dev.canter.common.internal.Failures;
import dev.canter.common.internal.FileErrors;
import dev.canter.common.internal.Redactor;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.network.CustomPolicies;
import dev.canter.reporting.Recorder;
import dev.canter.reporting.ReportOptions;
import dev.canter.reporting.RunState;
import dev.canter.reporting.worker.Reporter;
import dev.canter.trainer.config.RunConfig;
import dev.canter.trainer.eval.EvaluationResult;
import dev.canter.trainer.folder.CheckpointHeader;
import dev.canter.trainer.folder.Manifest;
import dev.canter.trainer.folder.RunFolder;
import dev.canter.trainer.ranks.AveragingRecorder;
import dev.canter.trainer.ranks.Leader;
import dev.canter.trainer.ranks.RankConnection;
import dev.canter.trainer.ranks.RankStates;
import dev.canter.trainer.run.BestCandidate;
import dev.canter.trainer.run.BestPolicy;
import dev.canter.trainer.run.CheckpointRotation;
import dev.canter.trainer.run.LoopState;
import dev.canter.trainer.run.RunPlan;
import dev.canter.trainer.run.RunProgress;
import dev.canter.trainer.run.ScoreChange;
import dev.canter.trainer.run.SlowStartNotice;
import dev.canter.trainer.run.StopRequest;
import dev.canter.trainer.scoring.EvaluationFolders;
import dev.canter.trainer.scoring.Evaluator;
import dev.canter.trainer.watch.SimulatorWatch;
import dev.canter.trainer.workers.ModelDigest;
import dev.canter.trainer.workers.Workers;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The leader's parts of a run, built or restored. All that could be refused comes before the first write, so bad input
 * leaves an existing run as it was.
 */
final class Session {
    private static final String REPORTS = "reports";

    private final List<AutoCloseable> resources;
    private final RunFolder folder;
    private final RunPlan plan;
    private final RankConnection team;
    private final String runId;
    private final String settings;
    private final ModelDigest model;
    private final Learner learner;
    private final BestPolicy best;
    private final BestCandidate candidate;
    private final Reporter reporter;
    private final Manifest manifest;
    private final Rank rank;
    private final Leader leader;
    private @Nullable Evaluator evaluator;

    /** Adds what must be closed, in reverse, to {@code resources}. */
    static Session open(
            TrainingOptions options,
            Briefing briefing,
            RankConnection team,
            StopRequest stop,
            SlowStartNotice notice,
            List<AutoCloseable> resources) {
        try {
            return new Session(options, briefing, team, stop, notice, resources);
        } catch (IOException e) {
            throw new BadInputException(
                    "cannot write the run in " + briefing.folder().path() + ": " + FileErrors.reasonAndFile(e)
                            + "; check the permissions and the free space",
                    e);
        }
    }

    private Session(
            TrainingOptions options,
            Briefing briefing,
            RankConnection team,
            StopRequest stop,
            SlowStartNotice notice,
            List<AutoCloseable> resources)
            throws IOException {
        this.resources = resources;
        this.team = team;
        folder = briefing.folder();
        plan = briefing.plan();
        // One that appears from here on is meant for this run, however long its environments take to start.
        boolean staleStopFile = Files.exists(folder.stopFile());
        Optional<Checkpoint> saved = plan.checkpoint();
        settings = plan.common().toYaml();
        model = new ModelDigest(plan.environment());
        // The plan has checked this, but the digest that is saved from now on is this later one.
        var _ = saved.flatMap(state -> model.check(state, plan.config().env()));
        runId = saved.map(CheckpointHeader::of).map(CheckpointHeader::runId).orElseGet(folder::id);
        learner = Learner.build(plan, team, resources);
        best = new BestPolicy(
                plan.config().eval(), folder.checkpoints().best(), ScoreChange.ofBest(plan.config(), plan.changes()));
        candidate = new BestCandidate(best, this::policyCheckpoint);

        // Environments may take minutes to start, so a new run reports first. A saved one must first know that they
        // fit.
        Optional<Workers> restored = saved.map(_ -> startWorkers());
        notice.close();
        reporter = own(Reporter.start(
                reportOptions(options),
                saved.map(checkpoint -> checkpoint.text(REPORTS)).orElse(null)));
        reporter.filterMessages(Redactor::redact);
        manifest = new Manifest(folder, runId, learner.pool().threads(), team.size());
        if (saved.isPresent()) manifest.addChanges(plan.changes());
        manifest.write(RunState.RUNNING);
        try {
            folder.link();
            reporter.progress(progress().fraction());
            saved.ifPresent(this::resumeScores);
            StartupSummary.lines(plan, folder, learner, team.launch()).forEach(reporter::message);
            if (staleStopFile && OutputFiles.delete(folder.stopFile(), Replaceable.IN_LOCKED_FOLDER)) {
                reporter.message("Removed a stop file that was left from before");
            }
            Recorder recorder = new AveragingRecorder(reporter, team.size());
            rank = new Rank(plan, team, learner, restored.orElseGet(this::startWorkers), recorder, resources);
            manifest.describeEnvironment(SimulatorWatch.call(rank.firstShard()::diagnostics));
            manifest.write(RunState.RUNNING);
            folder.writeSettings(settings);
            // An environment that cannot be drawn is refused now, and not hours later. A model is read now,
            // since its files may be edited while the run goes on.
            boolean buildsNow = plan.config().eval().video() || !model.text().isEmpty();
            if (buildsNow && plan.config().eval().interval() > 0) evaluator();
            model.describeChange().ifPresent(change -> {
                throw new BadInputException(change);
            });
            leader = own(
                    new Leader(team, rank, recorder, stop, plan.config().ddppo().checkInterval()));
        } catch (IOException | RuntimeException | Error e) {
            fail(e);
            throw e;
        }
    }

    private void resumeScores(Checkpoint saved) {
        if (ScoreChange.ofTask(plan.config(), plan.changes())) {
            reporter.forgetEpisodesUpTo(progress().updates());
        } else if (!Workers.continuesEpisodes(saved) || team.size() < RankStates.ranks(saved)) {
            reporter.restartEpisodesAfter(progress().updates());
        } else if (plan.config().eval().interval() == 0) {
            candidate.load(saved);
        }
    }

    private Workers startWorkers() {
        return Rank.startWorkers(plan, folder.workerLogs(0), resources);
    }

    private ReportOptions reportOptions(TrainingOptions options) throws IOException {
        RunConfig run = plan.config().run();
        boolean sameEvents = plan.saved().isPresent()
                && plan.changes().stream().noneMatch(change -> change.matches("(?s)(tensorboard_dir|writer_type):.*"));
        return new ReportOptions(
                runId,
                plan.common().values(),
                folder.path(),
                folder.logFile(run),
                folder.claimTensorboard(run, runId, sameEvents).orElse(null),
                List.of(run.writerType(), "html"),
                run.logInterval(),
                plan.config().ppo().rewardWindowSize(),
                plan.spec().metrics(),
                options.console(),
                options.consoleIsTerminal());
    }

    private <T extends AutoCloseable> T own(T resource) {
        resources.add(resource);
        return resource;
    }

    RunPlan plan() {
        return plan;
    }

    RunFolder folder() {
        return folder;
    }

    RunProgress progress() {
        return learner.progress();
    }

    BestPolicy best() {
        return best;
    }

    BestCandidate candidate() {
        return candidate;
    }

    Reporter reporter() {
        return reporter;
    }

    Leader leader() {
        return leader;
    }

    Map<String, Double> environmentTimings() {
        return rank.firstShard().timings();
    }

    /** Empty if it was given up, because {@code stop} came true or a rank was lost. */
    Optional<EvaluationResult> evaluate(BooleanSupplier stop) {
        if (stop.getAsBoolean()) return Optional.empty();
        return evaluator()
                .evaluate(learner.agent().policy(), progress().steps(), () -> stop.getAsBoolean() || team.isBroken());
    }

    private Evaluator evaluator() {
        if (evaluator == null) {
            var folders = EvaluationFolders.around(folder.path(), plan.config().run());
            evaluator = own(new Evaluator(plan.config(), plan.environment(), plan.spec(), learner.pool(), folders));
            evaluator.tell(reporter::message, reporter::warning);
        }
        return evaluator;
    }

    /** What acting needs. */
    Checkpoint policyCheckpoint() {
        Checkpoint checkpoint = stamped();
        learner.agent().saveCheckpoint(checkpoint);
        return checkpoint;
    }

    /** Whether a run that has failed still holds its last whole update. */
    boolean canSaveWithoutEpisodes() {
        return rank.canSaveWithoutEpisodes();
    }

    Checkpoint resumeState(CheckpointRotation writer, boolean endedEarly) {
        Checkpoint checkpoint = stamped();
        leader.save(checkpoint);
        return withProgress(checkpoint, writer, endedEarly);
    }

    /** Needs neither a simulator nor another rank. */
    Checkpoint resumeStateWithoutEpisodes(CheckpointRotation writer, boolean endedEarly) {
        Checkpoint checkpoint = stamped();
        rank.saveWithoutEpisodes(checkpoint);
        RankStates.shareAmong(checkpoint, team.size());
        return withProgress(checkpoint, writer, endedEarly);
    }

    private Checkpoint withProgress(Checkpoint checkpoint, CheckpointRotation writer, boolean endedEarly) {
        candidate.save(checkpoint);
        checkpoint.put(REPORTS, reporter.state());
        new LoopState(
                        writer.count(),
                        writer.lastStep(),
                        leader.mishaps().droppedSteps(),
                        endedEarly ? progress().describeBudget() : "",
                        learner.agent().learningRate(),
                        plan.presets())
                .save(checkpoint);
        return checkpoint;
    }

    private Checkpoint stamped() {
        Checkpoint checkpoint =
                new CheckpointHeader(runId, progress().steps(), progress().updates(), settings).newCheckpoint();
        model.save(checkpoint);
        CustomPolicies.mark(
                checkpoint, learner.agent().policy(), plan.config().agent().type());
        return checkpoint;
    }

    /** Comes before the run counts as finished, since a simulator can still fail as it closes. */
    void closeEnvironments() {
        if (evaluator != null) evaluator.close();
        leader.closeEnvironments();
    }

    /** Records how the run ended, for its status and for whoever watches it. */
    void end(RunState state) throws IOException {
        reporter.finish(state);
        manifest.write(state);
    }

    void fail(Throwable cause) {
        reporter.message("The run failed at step " + progress().steps() + ": "
                + Objects.requireNonNullElse(cause.getMessage(), cause.toString()));
        Failures.closeAfter(cause, () -> end(RunState.FAILED));
    }
}
