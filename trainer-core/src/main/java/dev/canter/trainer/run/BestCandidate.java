package dev.canter.trainer.run;

import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.reporting.worker.EpisodeTotals;
import dev.canter.trainer.folder.CheckpointHeader;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A policy that waits for its score in training. The episodes that it begins end some updates later, and by then the
 * weights may be much worse, so it is this copy that is offered as the best.
 */
public final class BestCandidate {
    private static final String PREFIX = "candidate.";
    private static final String UPDATE = PREFIX + "update";

    private final BestPolicy best;
    private final Supplier<Checkpoint> currentPolicy;
    private @Nullable Checkpoint waiting;

    public BestCandidate(BestPolicy best, Supplier<Checkpoint> currentPolicy) {
        this.best = best;
        this.currentPolicy = currentPolicy;
    }

    /**
     * Offers the waiting policy once the episodes that it began are over, and then lets the current one wait.
     *
     * @param windowEnd the last update whose episodes are all over
     * @param windowAt the window that ends with an update, if it holds enough episodes
     */
    public void afterUpdate(long windowEnd, LongFunction<Optional<EpisodeTotals>> windowAt) {
        Checkpoint policy = waiting;
        if (policy != null) {
            long played = CheckpointHeader.of(policy).updates() + 1;
            if (windowEnd < played) return;
            windowAt.apply(played)
                    .ifPresent(episodes -> best.offer(episodes.meanReturn(), episodes.meanMetrics(), () -> policy));
        }
        waiting = currentPolicy.get();
    }

    /** Adds the waiting policy to a resume state: its tensors, and the metadata that differ from the state's. */
    public void save(Checkpoint state) {
        if (waiting == null) return;
        waiting.tensors().forEach((name, tensor) -> state.put(PREFIX + name, tensor));
        waiting.metadata().forEach((key, text) -> {
            if (!text.equals(state.metadata().get(key))) state.put(PREFIX + key, text);
        });
        state.put(UPDATE, Long.toString(CheckpointHeader.of(waiting).updates()));
    }

    /** Takes up the policy that was waiting, if any. The current policy must be that of {@code state}. */
    public void load(Checkpoint state) {
        if (!state.metadata().containsKey(UPDATE)) return;
        Checkpoint policy = currentPolicy.get();
        state.tensors().forEach((name, tensor) -> {
            if (name.startsWith(PREFIX)) policy.put(name.substring(PREFIX.length()), tensor);
        });
        state.metadata().forEach((key, text) -> {
            if (key.startsWith(PREFIX)) policy.put(key.substring(PREFIX.length()), text);
        });
        waiting = policy;
    }
}
