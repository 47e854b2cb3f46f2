package dev.canter.reporting.worker;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Catches the failures of one output, so that training and the other outputs go on, and warns of the first. */
final class OutputGuard {
    private final String outputName;
    private final Consumer<String> warnings;
    private final AtomicBoolean warned = new AtomicBoolean();

    /** A call of an output. */
    interface IoAction {
        void run() throws IOException;
    }

    OutputGuard(String outputName, Consumer<String> warnings) {
        this.outputName = outputName;
        this.warnings = warnings;
    }

    void run(IoAction action) {
        try {
            action.run();
        } catch (Throwable e) { // A user's writer may throw an Error too, such as for a missing class.
            warnOnce("failed (" + (e.getClass() == IOException.class ? e.getMessage() : e) + ")");
        }
    }

    void warnOnce(String problem) {
        if (!warned.getAndSet(true)) warnings.accept(outputName + " " + problem + ". Training is not affected.");
    }
}
