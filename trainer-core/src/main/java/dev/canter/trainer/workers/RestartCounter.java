package dev.canter.trainer.workers;

import dev.canter.env.EnvException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Counts the replacements of a group of worker processes, and decides whether one more is allowed. */
public final class RestartCounter {
    private final int limit;
    private final Supplier<Optional<String>> modelChange;
    private final List<String> unreported = new ArrayList<>();
    private Consumer<String> log = unreported::add;
    private int count;

    /** {@code modelChange} says how the model's files, which a replacement would read, have changed since the start. */
    RestartCounter(int limit, Supplier<Optional<String>> modelChange) {
        this.limit = limit;
        this.modelChange = modelChange;
    }

    /** Sends {@code sink} a line for each restart, including those that have already happened. */
    public synchronized void reportTo(Consumer<String> sink) {
        log = sink;
        unreported.forEach(sink);
        unreported.clear();
    }

    public synchronized int count() {
        return count;
    }

    /** Counts a replacement for the lost worker. If none is allowed, throws the loss as an {@link EnvException}. */
    synchronized void countOrThrow(WorkerLostException lost) {
        if (lost.wasKilledByStopSignal()) return;
        if (count == limit) {
            throw lost.toFailure(
                    limit == 0
                            ? "set env.max_restarts to have such a worker replaced"
                            : "env.max_restarts = " + limit + " is used up");
        }
        requireSameModel(lost);
        count++;
        log.accept("Restart " + count + " of at most " + limit + ": " + lost.getMessage());
    }

    /** Throws the loss as an {@link EnvException} if the worker's replacement would simulate a different model. */
    void requireSameModel(WorkerLostException lost) {
        Optional<String> change = modelChange.get();
        if (change.isPresent()) throw lost.toFailure("it is not replaced, as " + change.get());
    }
}
