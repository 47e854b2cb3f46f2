package dev.canter.trainer.workers;

import dev.canter.env.Shard;
import dev.canter.env.guard.NanGuardConfig;
import dev.canter.env.space.EnvSpec;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The rows and the log folder of one worker process. Its replacement after a crash reuses them.
 *
 * @param number the worker's number within its rank
 * @param logs the folder for the process's output, or null to discard that
 */
record WorkerAssignment(
        int number,
        Shard shard,
        EnvSpec spec,
        NanGuardConfig guard,
        @Nullable Path logs) {
    /** How messages name the worker. */
    @Override
    public String toString() {
        int first = shard.firstRow();
        String rows = shard.rows() == 1
                ? "environment " + first
                : "environments " + first + " to " + (first + shard.rows() - 1);
        return "worker " + number + " with " + rows + " and seed "
                + shard.options().seed();
    }
}
