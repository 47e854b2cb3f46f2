package dev.canter.trainer.workers;

import dev.canter.env.EnvException;

/** A worker process has died or hung, or its simulator has thrown; another might do better. */
final class WorkerLostException extends Exception {
    private final EnvFailure problem;
    private final String lastOutput;
    private final boolean excused;

    WorkerLostException(EnvFailure problem, String lastOutput, boolean excused) {
        super(problem.asFailure("").getMessage());
        this.problem = problem;
        this.lastOutput = lastOutput;
        this.excused = excused;
    }

    /** Whether it died of a signal for the trainer, which reached it before it had learned to ignore those. */
    boolean isExcused() {
        return excused;
    }

    EnvException asFailure(String advice) {
        return problem.asFailure(
                "; " + advice + (lastOutput.isEmpty() ? "" : ". Its last output:\n" + lastOutput + "\n"));
    }
}
