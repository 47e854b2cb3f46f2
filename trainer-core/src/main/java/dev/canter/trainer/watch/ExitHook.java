package dev.canter.trainer.watch;

import java.util.Optional;
import java.util.function.Consumer;

/** A shutdown hook that tells a listener who called {@code System.exit}. It ignores every other cause of a shutdown. */
public final class ExitHook extends Thread implements AutoCloseable {
    private final Consumer<ExitCall> listener;
    private Optional<ExitCall> exit = Optional.empty();

    private ExitHook(Consumer<ExitCall> listener) {
        super("canter-exit");
        this.listener = listener;
    }

    /** After {@code System.exit}, the JVM keeps running until {@code listener} returns. */
    public static ExitHook install(Consumer<ExitCall> listener) {
        var hook = new ExitHook(listener);
        try {
            Runtime.getRuntime().addShutdownHook(hook);
        } catch (IllegalStateException _) {
            // The JVM is already shutting down, as when a program runs an evaluation in a shutdown hook of its own.
        }
        return hook;
    }

    /**
     * The JVM calls this on the thread that is exiting, so the caller of {@code System.exit} can be recorded here.
     * Searching all threads later would miss a virtual thread.
     */
    @Override
    public void start() {
        exit = ExitCall.ofCurrentThread();
        super.start();
    }

    @Override
    public void run() {
        exit.ifPresent(listener);
    }

    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(this);
        } catch (IllegalStateException _) {
            // The JVM is already shutting down.
        }
    }
}
