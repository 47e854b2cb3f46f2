package dev.canter.apps;

import dev.canter.trainer.watch.ExitCall;
import dev.canter.trainer.watch.ExitHook;
import dev.canter.trainer.watch.SimulatorWatch;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Makes every {@code System.exit} but the command's own a failure, so that no script takes the work for done. */
final class ExitGuard {
    /** The time for a command whose run has failed to say so and remove its temporary files. */
    private static final long REPORT_SECONDS = 5;

    private final Thread main = Thread.currentThread();
    private final CompletableFuture<Integer> status = new CompletableFuture<>();

    private ExitGuard() {}

    /** Comes on the thread that runs the command. */
    static ExitGuard install() {
        var guard = new ExitGuard();
        var _ = ExitHook.install(guard::onExit);
        return guard;
    }

    /** The command's own exit. */
    void exit(int value) {
        status.complete(value);
        System.exit(value);
    }

    private void onExit(ExitCall exit) {
        if (exit.thread().equals(main) && status.isDone()) return;
        try {
            long patience = SimulatorWatch.failAll(exit) ? REPORT_SECONDS : 0;
            boolean reported = status.completeOnTimeout(Main.DONE, patience, TimeUnit.SECONDS)
                            .join()
                    == Main.FAILED;
            if (!reported) System.err.println("canter: " + exit.describe());
        } finally {
            // A hook can change the status in no other way.
            Runtime.getRuntime().halt(Main.FAILED);
        }
    }
}
