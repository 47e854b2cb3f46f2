package dev.canter.starter;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import sun.misc.Signal;

/** Passes the signals that stop a run on to a child process. */
final class SignalRelay {
    private Optional<Process> child = Optional.empty();

    /** A signal that comes meanwhile waits until there is a process to take it. */
    synchronized Process start(ProcessBuilder builder) throws IOException {
        for (String name : List.of("INT", "TERM", "USR1", "HUP")) {
            try {
                Signal.handle(new Signal(name), this::pass);
            } catch (IllegalArgumentException notOnThisSystem) {
                // Then nobody can send it either.
            }
        }
        child = Optional.of(builder.start());
        return child.get();
    }

    private synchronized void pass(Signal signal) {
        child.ifPresent(process -> {
            try {
                new ProcessBuilder("bash", "-c", "kill -s " + signal.getName() + " " + process.pid()).start();
            } catch (IOException noMoreProcesses) {
                process.destroy();
            }
        });
    }
}
