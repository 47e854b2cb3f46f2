package dev.canter.reporting.worker;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Keeps one output's failures from spreading, and tells of the first. */
final class OutputGuard {
    private final String name;
    private final Consumer<String> listener;
    private final AtomicBoolean told = new AtomicBoolean();

    /** Work on an output. */
    @FunctionalInterface
    interface Task {
        void run() throws IOException;
    }

    OutputGuard(String name, Consumer<String> listener) {
        this.name = name;
        this.listener = listener;
    }

    void run(Task task) {
        try {
            task.run();
        } catch (Throwable e) { // a user's writer may also lack a class or fail an assertion
            complain("failed (" + (e.getClass() == IOException.class ? e.getMessage() : e) + ")");
        }
    }

    void complain(String problem) {
        if (!told.getAndSet(true)) listener.accept(name + " " + problem + ". Training is not affected.");
    }
}
