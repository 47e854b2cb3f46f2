package dev.canter.trainer;

import dev.canter.common.files.FolderGuard;
import dev.canter.common.files.FolderMovedException;
import dev.canter.common.internal.Failures;
import dev.canter.common.internal.FileErrors;
import dev.canter.env.EnvException;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.reporting.Phase;
import dev.canter.reporting.RunState;
import dev.canter.reporting.RunStatus;
import dev.canter.reporting.worker.Reporter;
import dev.canter.trainer.folder.CheckpointHeader;
import dev.canter.trainer.folder.ResumePoint;
import dev.canter.trainer.ranks.RankCommand;
import dev.canter.trainer.ranks.UpdateStats;
import dev.canter.trainer.run.CheckpointRotation;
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
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Has the ranks iterate, and between iterations reviews, saves and decides whether to go on. */
final class TrainingLoop {
    /** Periodic saves come at most this often, as fast runs make hundreds of updates a second. */
    private static final long MIN_SAVE_GAP_NANOS = 1_000_000_000;

    private final Session session;
    private final TrainingOptions options;
    private final StopRequest stop;
    private final RunPlan plan;
    private final RunProgress progress;
    private final Reporter reporter;
    private final UpdateReporter review;
    private final CheckpointRotation writer;
    private final LearningAdvice symptoms;

    /** The last update, if its evaluation was cut short. It is made up, so that the curves show no trace of a stop. */
    private Optional<UpdateStats> unreported;

    private boolean endedEarly;
    private long savedUpdates;
    private long savedAt;

    TrainingLoop(Session session, TrainingOptions options, StopRequest stop) {
        this.session = session;
        this.options = options;
        this.stop = stop;
        plan = session.plan();
        progress = session.progress();
        reporter = session.reporter();
        review = new UpdateReporter(session, stop);
        symptoms = new LearningAdvice(plan.spec().actions());

        boolean latestIsWhole =
                plan.saved().filter(saved -> saved.fallback().isEmpty()).isPresent();
        writer = new CheckpointRotation(
                session.folder().checkpoints(), plan.config().run(), session.best(), plan.bookmark(), latestIsWhole);
        plan.checkpoint()
                .filter(state ->
                        plan.common().hasSecretsIn(CheckpointHeader.of(state).settings()))
                .ifPresent(_ -> writer.neverCopyLatest());
        unreported = plan.checkpoint()
                .flatMap(state -> UpdateStats.unreported(state, plan.spec().metrics()));
        endedEarly = plan.bookmark().endedEarly().equals(progress.describeBudget());
        savedUpdates = progress.updates();
        savedAt = System.nanoTime();
    }

    /** Returns what the followers must be told at the end. */
    RankCommand.End run() {
        try {
            long updatesBefore = progress.updates();
            begin();

            while (!isOver() || unreported.isPresent()) {
                if (stop.poll(session.folder().stopFile())) return stopped();
                iterate();
            }
            session.closeEnvironments();
            session.end(RunState.FINISHED);
            if (progress.updates() > updatesBefore) advise();

            return end(endedEarly ? TrainingResult.Ending.ENDED_EARLY : TrainingResult.Ending.FINISHED, 0, false);
        } catch (FolderMovedException e) {
            var failure = new UncheckedIOException(
                    e.getReason() + ", so training has ended and wrote nothing more to that path."
                            + " To resume from the last save, give the folder's new place",
                    e);
            session.fail(failure);
            throw failure;
        } catch (IOException e) {
            var failure = new UncheckedIOException(
                    "cannot save the run in " + session.folder().checkpoints().path() + ": " + FileErrors.reason(e)
                            + ". The last save is whole; make room and run the same command again",
                    e);
            session.fail(failure);
            throw failure;
        } catch (RuntimeException | Error e) {
            if (!blamesWeights(e)) Failures.closeAfter(e, this::saveLastWholeUpdate);
            session.fail(e);
            throw e;
        }
    }

    /** A policy that gives invalid actions, or that differs between ranks, must not replace the last save. */
    private static boolean blamesWeights(Throwable failure) {
        return (failure instanceof EnvException env && env.field().equals("action"))
                || (failure instanceof RankFailure rank && rank.kind() == RankFailure.Kind.OUT_OF_STEP);
    }

    private void saveLastWholeUpdate() throws IOException {
        if (savedUpdates == progress.updates() || !session.canSaveWithoutEpisodes()) return;
        save(() -> session.resumeStateWithoutEpisodes(writer, endedEarly));
        reporter.message("Saved the last whole update, at step " + progress.steps() + "; a resume begins new episodes");
    }

    private void advise() {
        RunStatus status = reporter.status();
        int cores = Runtime.getRuntime().availableProcessors();
        reporter.message(new SpeedAdvice(plan.config(), cores, status.seconds(), status.timeSplit()).advice());
        symptoms.notes().forEach(reporter::message);
        symptoms.advice(status.episodes(), status.reward().isPresent()).ifPresent(reporter::message);
    }

    private boolean isOver() {
        return endedEarly || progress.isComplete();
    }

    private void begin() throws IOException {
        if (unreported.isPresent()) {
            conclude(unreported.get(), true);
            return;
        }
        if (isOver()) {
            reporter.message("The run is already finished, at step " + progress.steps()
                    + "; raise total_num_steps or num_updates to train on");
        }
        Optional<ResumePoint> saved = plan.saved();
        // A new run saves at once, so that no other checkpoint is ever without a resume state.
        if (saved.isEmpty()
                || saved.get().fallback().isPresent()
                || !plan.changes().isEmpty()
                || needsNumbered()) {
            save();
        }
    }

    private void iterate() throws IOException {
        UpdateStats tally = session.leader().iterate(progress.steps(), progress.updates());
        progress.advance(tally.steps());
        symptoms.observe(progress.fraction(), tally.learner());

        conclude(
                tally,
                progress.updates() - savedUpdates >= plan.config().preemption().saveResumeStateInterval()
                        && System.nanoTime() - savedAt >= MIN_SAVE_GAP_NANOS);
    }

    private void conclude(UpdateStats tally, boolean saveIsDue) throws IOException {
        unreported = Optional.empty();
        try {
            review.of(tally).ifPresentOrElse(this::announce, () -> unreported = Optional.of(tally));
        } catch (RuntimeException e) {
            // The update itself was good, so a failing evaluation or listener must not cost it.
            Failures.closeAfter(e, this::save);
            throw e;
        }
        if (saveIsDue || needsNumbered() || unreported.isPresent()) save();
    }

    private void announce(UpdateReport report) {
        options.listeners().forEach(listener -> listener.onUpdate(report));
        endedEarly = options.stopRule().test(review.forStopRule(report)) && !progress.isComplete();
        if (isOver()) review.offerFinalPolicy();
    }

    private boolean needsNumbered() {
        return (isOver() || progress.reachedCheckpoint()) && writer.lastStep() != progress.steps();
    }

    private void save() throws IOException {
        save(() -> session.resumeState(writer, endedEarly));
    }

    private void save(Supplier<Checkpoint> resumeState) throws IOException {
        long start = System.nanoTime();
        stop.holdInterrupt();
        List<Path> written = new ArrayList<>();
        if (needsNumbered()) written.addAll(writer.writeNumbered(session.policyCheckpoint(), progress.steps()));
        Checkpoint state = resumeState.get();
        unreported.ifPresent(tally -> tally.saveUnreported(state));
        written.addAll(writer.writeResumeState(state));
        // The checkpoints may lie elsewhere, and reports would go on into the deleted files of the run.
        FolderGuard.check(session.folder().path());
        savedUpdates = progress.updates();
        savedAt = System.nanoTime();
        reporter.time(Phase.CHECKPOINTS, savedAt - start);
        for (Path file : written) options.listeners().forEach(listener -> listener.onCheckpoint(file));
    }

    private RankCommand.End stopped() throws IOException {
        if (savedUpdates != progress.updates()) save();
        // Read after the save, in which a job that was to be requeued may have been cancelled.
        StopCause cause = stop.cause().orElseThrow();
        boolean requeues = SlurmRequeue.follows(cause);
        session.end(requeues ? RunState.REQUEUED : RunState.STOPPED);
        reporter.message("Stopped by " + cause.description() + " and saved at step " + progress.steps()
                + (requeues ? "" : "; start it again in " + session.folder().path() + " to resume"));
        return end(TrainingResult.Ending.STOPPED, cause.signal().orElse(0), requeues);
    }

    private RankCommand.End end(TrainingResult.Ending ending, int signal, boolean requeues) {
        return new RankCommand.End(ending.name(), signal, requeues, progress.steps(), progress.updates());
    }
}
