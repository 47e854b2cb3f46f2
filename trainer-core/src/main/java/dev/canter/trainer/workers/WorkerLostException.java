package dev.canter.trainer.workers;

import dev.canter.env.EnvException;

/** A worker process has died or hung, or its simulator has thrown an exception. A new process may be able to go on. */
final class WorkerLostException extends Exception {
    private final EnvFailure failure;
    private final String lastOutput;
    private final boolean killedByStopSignal;

    WorkerLostException(EnvFailure failure, String lastOutput, boolean killedByStopSignal) {
        super(failure.toException().getMessage());
        this.failure = failure;
        this.lastOutput = lastOutput;
        this.killedByStopSignal = killedByStopSignal;
    }

    /**
     * Whether a SIGINT or SIGTERM for the whole job killed the worker during its start, before it could ignore those
     * signals. That is not the simulator's fault, so the replacement does not count as a restart.
     */
    boolean wasKilledByStopSignal() {
        return killedByStopSignal;
    }

    /** The exception that ends the run if the worker is not replaced. */
    EnvException toFailure(String advice) {
        String output = lastOutput.isEmpty() ? "" : ". Its last output:\n" + lastOutput + "\n";
        return failure.append("; " + advice + output).toException();
    }
}
