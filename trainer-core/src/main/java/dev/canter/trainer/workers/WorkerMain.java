package dev.canter.trainer.workers;

import dev.canter.trainer.watch.ExitHook;
import java.io.IOException;

/** Where a worker process starts. */
final class WorkerMain {
    private WorkerMain() {}

    public static void main(String[] arguments) throws IOException {
        // The trainer quotes a worker's last output when it dies.
        try (var _ = ExitHook.install(exit -> System.err.println(exit.describe()))) {
            ShardServer.serve(arguments[0], new EnvCatalog(null)::find);
        }
        System.exit(0); // a simulator may have left threads running
    }
}
