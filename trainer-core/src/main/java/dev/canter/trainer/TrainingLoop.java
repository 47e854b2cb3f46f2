package dev.canter.trainer;

import dev.canter.common.files.FolderMovedException;
import dev.canter.common.internal.Failures;
import dev.canter.common.internal.FileErrors;
import dev.canter.env.EnvException;
import dev.canter.policy.compute.DeviceProvider;
import dev.canter.reporting.RunState;
import dev.canter.reporting.RunStatus;
import dev.canter.trainer.run.FinishedRun;
import dev.canter.trainer.run.LearningAdvice;
import dev.canter.trainer.run.RunPlan;
import dev.canter.trainer.run.RunProgress;
import dev.canter.trainer.run.SlurmRequeue;
import dev.canter.trainer.run.SpeedAdvice;
import dev.canter.trainer.run.StopCause;
import dev.canter.trainer.run.StopRequest;
import dev.canter.transport.ranks.RankFailure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;

/** The main loop, on rank 0: update, report and save until the budget is spent or the run is stopped. */
final class TrainingLoop {
    private final Rank rank;
    private final Leader leader;
    private final RunReports reports;
    private final UpdateReporter updates;
    private final CheckpointWriter checkpoints;
    private final TrainingOptions options;
    private final StopRequest stop;
    private final RunProgress progress;
    private final LearningAdvice learningAdvice;

    /** An update whose evaluation was cut short. A resume evaluates and reports it first, so the curves have no gap. */
    private Optional<UpdateStats> unreported;

    TrainingLoop(
            Rank rank,
            Leader leader,
            RunReports reports,
            UpdateReporter updates,
            CheckpointWriter checkpoints,
            TrainingOptions options,
            StopRequest stop) {
        this.rank = rank;
        this.leader = leader;
        this.reports = reports;
        this.updates = updates;
        this.checkpoints = checkpoints;
        this.options = options;
        this.stop = stop;
        progress = rank.progress();
        learningAdvice = new LearningAdvice(rank.plan().spec().actions());
        unreported = checkpoints.unreportedUpdate();
    }

    RunEnd run() {
        RunEnd end;
        try {
            begin();
            while (hasWorkLeft() && !stop.poll(reports.folder().stopFile())) {
                leader.beginUpdate();
                UpdateStats stats = leader.endUpdate(rank.iterate());
                progress.advance(stats.steps());
                learningAdvice.observe(progress.fraction(), stats.learner());
                report(stats);
                if (checkpoints.isSaveDue() || unreported.isPresent()) save();
            }
            end = hasWorkLeft() ? saveAndStop() : finish();
        } catch (IOException | RuntimeException | Error e) {
            throw fail(e);
        }
        leader.endRun(end);
        return end;
    }

    private boolean hasWorkLeft() {
        return !progress.isOver() || unreported.isPresent();
    }

    private void begin() throws IOException {
        if (unreported.isPresent()) {
            report(unreported.get());
            save();
            return;
        }
        if (progress.isOver()) message(FinishedRun.notice(progress));
        // A new run saves at once, so that a folder with any checkpoint also has a resume state.
        RunPlan plan = rank.plan();
        if (!plan.resumesFromLatest() || !plan.changes().isEmpty() || checkpoints.isSaveDue()) save();
    }

    /** Reports an update, tells the listeners, and applies the stop rule. */
    private void report(UpdateStats stats) {
        unreported = Optional.empty();
        try {
            Optional<UpdateReport> report = updates.evaluateAndReport(stats);
            if (report.isEmpty()) {
                unreported = Optional.of(stats);
                return;
            }
            options.listeners().forEach(listener -> listener.onUpdate(report.get()));
            if (options.stopRule().test(updates.forStopRule(report.get()))) progress.endEarly();
            if (progress.isOver()) updates.offerFinalPolicy();
        } catch (RuntimeException e) {
            // The update itself was good, so a failing evaluation or listener must not lose it.
            Failures.closeAfter(e, this::save);
            throw e;
        }
    }

    private void save() throws IOException {
        stop.holdInterrupt();
        checkpoints.save(unreported);
    }

    private RunEnd finish() throws IOException {
        // A simulator can still fail as it closes, and the run then does not count as finished.
        updates.closeEnvironments();
        leader.closeEnvironments();
        reports.end(RunState.FINISHED);
        if (progress.updates() > rank.plan().savedProgress().updates()) {
            RunStatus status = reports.reporter().status();
            int cores = Runtime.getRuntime().availableProcessors();
            long steps = progress.steps() / leader.rankCount();
            var speed = new SpeedAdvice(
                    rank.plan().config(),
                    cores,
                    status.seconds(),
                    status.timeSplit(),
                    steps,
                    DeviceProvider::anyFastDevice);
            message(speed.advice());
            learningAdvice.notes().forEach(this::message);
            learningAdvice
                    .advice(status.episodes(), status.reward().isPresent())
                    .ifPresent(this::message);
        }
        return RunEnd.finished(progress);
    }

    private RunEnd saveAndStop() throws IOException {
        if (checkpoints.hasUnsavedUpdates()) save();
        // The cause is read after the save, during which a job that was to be requeued may have been cancelled.
        StopCause cause = stop.cause().orElseThrow();
        boolean requeues = SlurmRequeue.follows(cause);
        reports.end(requeues ? RunState.REQUEUED : RunState.STOPPED);
        message("Stopped by " + cause.description() + " and saved at step " + progress.steps()
                + (requeues ? "" : "; start it again in " + reports.folder().path() + " to resume"));
        return new RunEnd(TrainingResult.Ending.STOPPED, cause, requeues, progress.steps(), progress.updates());
    }

    /** Saves what can still be saved, records the failure, and returns what to throw. */
    private RuntimeException fail(Throwable cause) {
        Throwable failure = cause instanceof IOException io ? explainFailedSave(io) : cause;
        if (!(cause instanceof IOException) && !blamesWeights(cause)) {
            stop.holdInterrupt();
            Failures.closeAfter(cause, () -> checkpoints.saveLastWholeUpdate(unreported));
        }
        reports.fail(failure, progress.steps());
        return Failures.unchecked(failure);
    }

    private UncheckedIOException explainFailedSave(IOException e) {
        String text = e instanceof FolderMovedException moved
                ? moved.getReason() + ", so training has ended and wrote nothing more to that path."
                        + " To resume from the last save, give the folder's new place"
                : "cannot save the run in " + reports.folder().checkpoints().path() + ": " + FileErrors.reason(e)
                        + ". The last save is whole; make room and run the same command again";
        return new UncheckedIOException(text, e);
    }

    /** A policy that gives invalid actions, or that differs between ranks, must not replace the last save. */
    private static boolean blamesWeights(Throwable failure) {
        return (failure instanceof EnvException env && env.field().equals("action"))
                || (failure instanceof RankFailure lost && lost.kind() == RankFailure.Kind.OUT_OF_STEP);
    }

    private void message(String text) {
        reports.reporter().message(text);
    }
}
