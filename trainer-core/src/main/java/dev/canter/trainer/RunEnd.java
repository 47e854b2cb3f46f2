package dev.canter.trainer;

import dev.canter.trainer.run.RunProgress;
import dev.canter.trainer.run.StopCause;
import org.jspecify.annotations.Nullable;

/**
 * How a run ended. Rank 0 sends it to the other ranks, so that all return the same result.
 *
 * @param stopCause what stopped the run, or null if it finished
 * @param requeues whether SLURM is to start the job again
 */
record RunEnd(TrainingResult.Ending ending, @Nullable StopCause stopCause, boolean requeues, long steps, long updates) {
    static RunEnd finished(RunProgress progress) {
        var ending = progress.endedEarly() ? TrainingResult.Ending.ENDED_EARLY : TrainingResult.Ending.FINISHED;
        return new RunEnd(ending, null, false, progress.steps(), progress.updates());
    }

    RunEnd withoutRequeue() {
        return new RunEnd(ending, stopCause, false, steps, updates);
    }
}
