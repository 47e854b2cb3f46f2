package dev.canter.trainer;

import dev.canter.common.files.FolderGuard;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.network.CustomPolicies;
import dev.canter.reporting.Phase;
import dev.canter.trainer.ranks.RankMessages;
import dev.canter.trainer.run.BestCandidate;
import dev.canter.trainer.run.BestPolicy;
import dev.canter.trainer.run.CheckpointRotation;
import dev.canter.trainer.run.LoopState;
import dev.canter.trainer.run.RunPlan;
import dev.canter.trainer.run.RunProgress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;

/**
 * Decides when a run is saved and what its checkpoints hold, and keeps the best policy. {@link CheckpointRotation} puts
 * the files on disk.
 */
final class CheckpointWriter {
    /** Periodic saves come at most this often, as fast runs make hundreds of updates a second. */
    private static final long MIN_SAVE_GAP_NANOS = 1_000_000_000;

    private static final String UNREPORTED_UPDATE = "unreported_update";

    private final Rank rank;
    private final Leader leader;
    private final RunReports reports;
    private final BestPolicy best;
    private final List<TrainingListener> listeners;
    private final RunPlan plan;
    private final RunProgress progress;
    private final BestCandidate candidate;
    private final CheckpointRotation files;
    private long savedUpdates;
    private long savedAtNanos = System.nanoTime();

    CheckpointWriter(Rank rank, Leader leader, RunReports reports, BestPolicy best, List<TrainingListener> listeners) {
        this.rank = rank;
        this.leader = leader;
        this.reports = reports;
        this.best = best;
        this.listeners = listeners;
        plan = rank.plan();
        progress = rank.progress();
        savedUpdates = progress.updates();
        candidate = new BestCandidate(best, this::policyCheckpoint);
        files = new CheckpointRotation(
                reports.folder().checkpoints(), plan.config().run(), best, plan.loopState(), plan.resumesFromLatest());
        if (plan.savedStateHoldsSecrets()) files.neverCopyLatest();
    }

    /** The update that the resumed run saved but did not report, because a stop cut its evaluation short. */
    Optional<UpdateStats> unreportedUpdate() {
        return plan.checkpoint()
                .map(state -> state.metadata().get(UNREPORTED_UPDATE))
                .map(json -> RankMessages.decode(json, UpdateStats.Serialized.class)
                        .deserialize(plan.spec().metrics()));
    }

    BestCandidate candidate() {
        return candidate;
    }

    /** Makes the present policy the best if this score is at least as good as the best so far. */
    void offerAsBest(OptionalDouble reward, Map<String, Double> metrics) {
        best.offer(reward, metrics, this::policyCheckpoint);
    }

    boolean hasUnsavedUpdates() {
        return savedUpdates != progress.updates();
    }

    boolean isSaveDue() {
        return isNumberedDue()
                || (progress.updates() - savedUpdates
                                >= plan.config().preemption().saveResumeStateInterval()
                        && System.nanoTime() - savedAtNanos >= MIN_SAVE_GAP_NANOS);
    }

    private boolean isNumberedDue() {
        return (progress.isOver() || progress.reachedCheckpoint()) && files.lastStep() != progress.steps();
    }

    /** Writes the resume state of all ranks, and a numbered checkpoint if one is due. */
    void save(Optional<UpdateStats> unreported) throws IOException {
        write(leader::save, unreported);
    }

    /** After a failure, writes a resume state without episodes if that would hold a newer whole update. */
    void saveLastWholeUpdate(Optional<UpdateStats> unreported) throws IOException {
        if (!hasUnsavedUpdates() || !rank.canSaveWithoutEpisodes()) return;
        write(rank::saveWithoutEpisodes, unreported);
        reports.reporter()
                .message("Saved the last whole update, at step " + progress.steps() + "; a resume begins new episodes");
    }

    private void write(Consumer<Checkpoint> rankStates, Optional<UpdateStats> unreported) throws IOException {
        long start = System.nanoTime();
        List<Path> written = new ArrayList<>();
        if (isNumberedDue()) written.addAll(files.writeNumbered(policyCheckpoint(), progress.steps()));

        Checkpoint state = newCheckpoint();
        rankStates.accept(state);
        candidate.save(state);
        reports.save(state);
        new LoopState(
                        files.count(),
                        files.lastStep(),
                        leader.faults().droppedSteps(),
                        progress.endedEarly() ? progress.describeBudget() : "",
                        rank.agent().manager().learningRate(),
                        plan.presets())
                .save(state);
        unreported.ifPresent(stats -> state.put(UNREPORTED_UPDATE, RankMessages.encode(stats.serialize())));
        written.addAll(files.writeResumeState(state));

        // With the checkpoints in another folder, nothing else would notice that the run's own has been deleted.
        FolderGuard.check(reports.folder().path());
        savedUpdates = progress.updates();
        savedAtNanos = System.nanoTime();
        reports.reporter().time(Phase.CHECKPOINTS, savedAtNanos - start);
        for (Path file : written) listeners.forEach(listener -> listener.onCheckpoint(file));
    }

    /** A checkpoint that is enough to act with, but not to resume from. */
    private Checkpoint policyCheckpoint() {
        Checkpoint checkpoint = newCheckpoint();
        rank.agent().manager().saveCheckpoint(checkpoint);
        return checkpoint;
    }

    private Checkpoint newCheckpoint() {
        Checkpoint checkpoint = reports.checkpointHeader(progress).newCheckpoint();
        plan.model().save(checkpoint);
        CustomPolicies.mark(
                checkpoint,
                rank.agent().manager().policy(),
                plan.config().agent().type());
        return checkpoint;
    }
}
