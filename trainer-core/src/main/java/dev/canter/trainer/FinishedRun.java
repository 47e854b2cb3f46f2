package dev.canter.trainer;

import dev.canter.common.BadInputException;
import dev.canter.reporting.RunState;
import dev.canter.reporting.files.RunFiles;
import dev.canter.reporting.worker.MetricsFile;
import dev.canter.trainer.folder.CheckpointHeader;
import dev.canter.trainer.folder.ResumePoint;
import dev.canter.trainer.folder.RunFolder;
import dev.canter.trainer.ranks.RankCommand;
import dev.canter.trainer.run.RunPlan;
import dev.canter.trainer.run.RunProgress;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keeps the record of a run with no budget left as it is, whatever settings the run is started with again. */
final class FinishedRun {
    /** These do not bear on the policy, and a last evaluation may need other values of them. */
    private static final Pattern RESOURCES = Pattern.compile("env\\.((start|reset|step)_timeout|workers|cpu_ids): ");

    private FinishedRun() {}

    /** Whether the run has nothing left to train and nothing left to write. */
    static boolean isComplete(RunPlan plan, RunFolder folder) {
        if (!isOver(plan)) return false;
        ResumePoint saved = plan.saved().orElseThrow();
        CheckpointHeader stamp = CheckpointHeader.of(saved.checkpoint());
        return saved.fallback().isEmpty()
                && plan.bookmark().checkpointStep() == stamp.steps()
                && RunFiles.state(folder.path()) == RunState.FINISHED
                && MetricsFile.endsAt(folder.path(), stamp.steps(), stamp.updates());
    }

    /** A run that only has its last files to write would stamp them with settings that it never trained with. */
    static void requireTrueRecord(RunPlan plan, RunFolder folder) {
        List<String> unused = plan.changes().stream()
                .filter(change -> Stream.of("rl.", "policy.", "env.").anyMatch(change::startsWith))
                .filter(change -> !RESOURCES.matcher(change).lookingAt())
                .toList();
        if (unused.isEmpty() || !isOver(plan) || isComplete(plan, folder)) return;
        throw new BadInputException("the run in " + folder.path() + " has no budget left to train with "
                + String.join(", ", unused) + "; leave that out to finish it, or raise total_num_steps or num_updates");
    }

    /** What a run that {@link #isComplete} says, in place of starting. */
    static List<String> lines(RunPlan plan) {
        List<String> lines = new ArrayList<>();
        lines.add("The run is already finished, at step " + progress(plan).steps()
                + "; raise total_num_steps or num_updates to train on");
        plan.changes().forEach(change -> lines.add("Not applied, as nothing is trained: " + change));
        return lines;
    }

    static RankCommand.End end(RunPlan plan) {
        RunProgress progress = progress(plan);
        var ending = endedEarly(plan) ? TrainingResult.Ending.ENDED_EARLY : TrainingResult.Ending.FINISHED;
        return new RankCommand.End(ending.name(), 0, false, progress.steps(), progress.updates());
    }

    private static boolean isOver(RunPlan plan) {
        return plan.saved().isPresent() && (progress(plan).isComplete() || endedEarly(plan));
    }

    private static boolean endedEarly(RunPlan plan) {
        return plan.bookmark().endedEarly().equals(progress(plan).describeBudget());
    }

    private static RunProgress progress(RunPlan plan) {
        CheckpointHeader stamp = CheckpointHeader.of(plan.checkpoint().orElseThrow());
        return new RunProgress(plan.config().run(), stamp.steps(), stamp.updates());
    }
}
