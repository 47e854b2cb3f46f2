package dev.canter.trainer;

import dev.canter.trainer.run.RunProgress;

/**
 * How a run ended. Rank 0 sends it to the other ranks, so that all return the same result.
 *
 * @param signal the number of the signal that stopped the run, or 0
 * @param requeues whether SLURM is to start the job again
 */
record RunEnd(TrainingResult.Ending ending, int signal, boolean requeues, long steps, long updates) {
    static RunEnd finished(RunProgress progress) {
        var ending = progress.endedEarly() ? TrainingResult.Ending.ENDED_EARLY : TrainingResult.Ending.FINISHED;
        return new RunEnd(ending, 0, false, progress.steps(), progress.updates());
    }

    RunEnd withoutRequeue() {
        return new RunEnd(ending, signal, false, steps, updates);
    }
}
