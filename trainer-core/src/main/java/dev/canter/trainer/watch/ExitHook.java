package dev.canter.trainer.watch;

import java.util.Optional;
import java.util.function.Consumer;

/** A shutdown hook that hears only of {@code System.exit}, and learns who called it. */
public final class ExitHook extends Thread implements AutoCloseable {
    private final Consumer<ExitCall> listener;
    private Optional<ExitCall> exit = Optional.empty();

    private ExitHook(Consumer<ExitCall> listener) {
        super("canter-exit");
        this.listener = listener;
    }

    /** The JVM goes on running until the listener returns, and then ends. */
    public static ExitHook install(Consumer<ExitCall> listener) {
        var hook = new ExitHook(listener);
        try {
            Runtime.getRuntime().addShutdownHook(hook);
        } catch (IllegalStateException _) {
            // The JVM is ending already, as when a program evaluates in a hook of its own.
        }
        return hook;
    }

    /** The JVM starts its hooks on the exiting thread. No list of threads would show that one if it is virtual. */
    @Override
    public void start() {
        exit = ExitCall.ofThisThread();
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
            // The hook is running.
        }
    }
}
