package dev.canter.trainer.workers;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Counts the replacements of a group of worker processes against their common limit. */
public final class RestartCounter {
    private final int limit;
    private final Supplier<Optional<String>> modelChange;
    private final List<String> untold = new ArrayList<>();
    private Consumer<String> notes = untold::add;
    private int count;

    public RestartCounter(int limit) {
        this(limit, Optional::empty);
    }

    /** {@code modelChange} tells how the model's files, which a replacement reads, differ from those at the start. */
    public RestartCounter(int limit, Supplier<Optional<String>> modelChange) {
        this.limit = limit;
        this.modelChange = modelChange;
    }

    /** Has {@code sink} told of each restart, including those so far. */
    public synchronized void tell(Consumer<String> sink) {
        notes = sink;
        untold.forEach(sink);
        untold.clear();
    }

    public synchronized int count() {
        return count;
    }

    /** Grants a replacement, or throws what became of the worker. */
    synchronized void claim(WorkerLostException lost) {
        if (lost.isExcused()) return;
        if (count == limit) {
            throw lost.asFailure(
                    limit == 0
                            ? "set env.max_restarts to have such a worker replaced"
                            : "env.max_restarts = " + limit + " is used up");
        }
        requireSameModel(lost);
        count++;
        notes.accept("Restart " + count + " of at most " + limit + ": " + lost.getMessage());
    }

    /** Throws what became of the worker if its replacement would simulate another model. */
    void requireSameModel(WorkerLostException lost) {
        Optional<String> change = modelChange.get();
        if (change.isPresent()) throw lost.asFailure("it is not replaced, as " + change.get());
    }
}
