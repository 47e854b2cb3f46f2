package dev.canter.trainer.run;

import dev.canter.common.BadInputException;
import dev.canter.reporting.RunState;
import dev.canter.reporting.files.RunFiles;
import dev.canter.reporting.worker.MetricsFile;
import dev.canter.trainer.folder.RunFolder;
import java.util.List;
import java.util.function.Consumer;

/** Keeps the files of a run with no budget left as they are, whatever settings it is started with again. */
public final class FinishedRun {
    private FinishedRun() {}

    /** Whether the run has nothing left to train and nothing left to write. */
    public static boolean isComplete(RunPlan plan, RunFolder folder) {
        RunProgress progress = plan.savedProgress();
        return progress.isOver()
                && plan.resumesFromLatest()
                && plan.loopState().checkpointStep() == progress.steps()
                && RunFiles.state(folder.path()) == RunState.FINISHED
                && MetricsFile.endsAt(folder.path(), progress.steps(), progress.updates());
    }

    /** A run that only has its last files to write would store settings in them that it never trained with. */
    static void requireNoUnusedChanges(RunPlan plan, RunFolder folder) {
        List<String> unused = plan.changes().stream()
                .filter(FinishedRun::affectsTraining)
                .map(SettingChange::toString)
                .toList();
        if (unused.isEmpty() || !plan.savedProgress().isOver() || isComplete(plan, folder)) return;
        throw new BadInputException("the run in " + folder.path() + " has no budget left to train with "
                + String.join(", ", unused) + "; leave that out to finish it, or raise total_num_steps or num_updates");
    }

    /** Timeouts, workers and CPUs do not affect the policy, and the run's last evaluation may need other values. */
    private static boolean affectsTraining(SettingChange change) {
        return change.keyStartsWith("rl.", "policy.", "env.")
                && !change.keyIs(
                        "env.start_timeout", "env.reset_timeout", "env.step_timeout", "env.workers", "env.cpu_ids");
    }

    /** Prints what a run that {@link #isComplete} says in place of starting. */
    public static void explain(RunPlan plan, Consumer<String> console) {
        console.accept(notice(plan.savedProgress()));
        plan.changes().forEach(change -> console.accept("Not applied, as nothing is trained: " + change));
    }

    public static String notice(RunProgress progress) {
        return "The run is already finished, at step " + progress.steps()
                + "; raise total_num_steps or num_updates to train on";
    }
}
