package dev.canter.apps;

import dev.canter.trainer.watch.ExitCall;
import dev.canter.trainer.watch.ExitHook;
import dev.canter.trainer.watch.SimulatorWatch;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Makes the process exit with status 1 if a simulator or other user code calls {@code System.exit}. Otherwise a call of
 * {@code System.exit(0)} would make a script believe that the command had succeeded.
 */
final class ExitGuard {
    /** How long to wait for the command to report the failure and remove its temporary files. */
    private static final long REPORT_SECONDS = 5;

    private final Thread main = Thread.currentThread();
    private final CompletableFuture<Integer> status = new CompletableFuture<>();

    private ExitGuard() {}

    /** Must be called on the thread that runs the command. */
    static ExitGuard install() {
        var guard = new ExitGuard();
        var _ = ExitHook.install(guard::onExit);
        return guard;
    }

    /** Exits with the command's own status. */
    void exit(int value) {
        status.complete(value);
        System.exit(value);
    }

    private void onExit(ExitCall exit) {
        if (exit.thread().equals(main) && status.isDone()) return;
        try {
            long waitSeconds = SimulatorWatch.failAll(exit) ? REPORT_SECONDS : 0;
            boolean reported = status.completeOnTimeout(Main.DONE, waitSeconds, TimeUnit.SECONDS)
                            .join()
                    == Main.FAILED;
            if (!reported) System.err.println("canter: " + exit.describe());
        } finally {
            // Halting is the only way in which a shutdown hook can change the status.
            Runtime.getRuntime().halt(Main.FAILED);
        }
    }
}
