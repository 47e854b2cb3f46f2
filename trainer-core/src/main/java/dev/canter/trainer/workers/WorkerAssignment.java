package dev.canter.trainer.workers;

import dev.canter.env.Shard;
import dev.canter.env.guard.NanGuardConfig;
import dev.canter.env.space.EnvSpec;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A place that one worker process after another fills.
 *
 * @param firstRow where the shard begins among the rows of this rank
 * @param logs the folder for what they print, if it is to be kept
 */
public record WorkerAssignment(
        int number,
        int firstRow,
        Shard shard,
        EnvSpec spec,
        NanGuardConfig guard,
        @Nullable Path logs) {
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
