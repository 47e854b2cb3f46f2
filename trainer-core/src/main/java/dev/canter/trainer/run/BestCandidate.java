package dev.canter.trainer.run;

import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.reporting.worker.EpisodeTotals;
import dev.canter.trainer.folder.CheckpointHeader;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A copy of the policy that is kept until its training episodes have ended, and then offered to {@link BestPolicy} with
 * their score. That is some updates later, when the current weights may be much worse than those that earned it.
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
     * Offers the waiting policy once the episodes that it began are over, and then copies the current one.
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

    /** Adds the waiting policy to a resume state. */
    public void save(Checkpoint state) {
        if (waiting == null) return;
        NestedCheckpoints.put(state, PREFIX, waiting);
        state.put(UPDATE, Long.toString(CheckpointHeader.of(waiting).updates()));
    }

    /** Restores the policy that was waiting, if any. The current policy must be that of {@code state}. */
    public void load(Checkpoint state) {
        if (state.metadata().containsKey(UPDATE)) {
            waiting = NestedCheckpoints.overlay(state, PREFIX, currentPolicy.get());
        }
    }
}
