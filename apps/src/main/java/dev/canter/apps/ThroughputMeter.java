package dev.canter.apps;

import dev.canter.common.internal.Counts;
import dev.canter.trainer.TrainingListener;
import dev.canter.trainer.UpdateReport;
import java.nio.file.Path;
import java.util.Locale;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Measures steps per second for {@code bench}, over whole updates from the first that ends after the warm-up. */
final class ThroughputMeter implements TrainingListener {
    private final double warmUpSeconds;
    private final double seconds;
    private @Nullable UpdateReport first;
    private OptionalLong startedAt = OptionalLong.empty();
    private long steps;
    private long updates;
    private double elapsed;

    ThroughputMeter(double warmUpSeconds, double seconds) {
        this.warmUpSeconds = warmUpSeconds;
        this.seconds = seconds;
    }

    /** The first save marks the start of training, so that starting many workers does not use up the warm-up. */
    @Override
    public void onCheckpoint(Path file) {
        if (startedAt.isEmpty()) startedAt = OptionalLong.of(System.nanoTime());
    }

    /** Is called after each update, and returns whether enough updates have been timed. */
    boolean isDone(UpdateReport update) {
        if (first == null) {
            if ((double) (System.nanoTime() - startedAt.orElseThrow()) / 1e9 >= warmUpSeconds) first = update;
            return false;
        }
        steps = update.steps() - first.steps();
        updates = update.updates() - first.updates();
        elapsed = update.seconds() - first.seconds();
        return elapsed >= seconds;
    }

    double stepsPerSecond() {
        return (double) steps / elapsed;
    }

    String summary() {
        return String.format(
                Locale.ROOT, "%s in %s over %.2f s", Counts.of(steps, "step"), Counts.of(updates, "update"), elapsed);
    }
}
