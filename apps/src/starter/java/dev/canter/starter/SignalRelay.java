package dev.canter.starter;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import sun.misc.Signal;

/** Passes the signals that stop a run on to a child process. */
final class SignalRelay {
    private Optional<Process> child = Optional.empty();

    /** Starts the child. This is synchronized so that a signal that arrives meanwhile waits for the child to exist. */
    synchronized Process start(ProcessBuilder builder) throws IOException {
        for (String name : List.of("INT", "TERM", "USR1", "HUP")) {
            try {
                Signal.handle(new Signal(name), this::forward);
            } catch (IllegalArgumentException notOnThisSystem) {
                // This system has no such signal, so there is none to forward.
            }
        }
        child = Optional.of(builder.start());
        return child.get();
    }

    private synchronized void forward(Signal signal) {
        child.ifPresent(process -> {
            try {
                new ProcessBuilder("bash", "-c", "kill -s " + signal.getName() + " " + process.pid()).start();
            } catch (IOException noMoreProcesses) {
                process.destroy();
            }
        });
    }
}
