package dev.canter.policy.compute;

import dev.canter.common.Named;
import dev.canter.policy.spec.TowerSpec;
import java.util.List;

/**
 * A loss on the outputs of some of a network's heads. Unless it needs the whole minibatch, it is applied to small
 * chunks of samples by many threads at once, so it must not keep scratch space in its fields.
 */
public interface Loss extends Named {
    /** The heads that it reads: {@link TowerSpec#ACTION}, {@link TowerSpec#VALUE} or the names of extra heads. */
    List<String> heads();

    /** The extra data that it reads for each slot. Whoever collects the rollout fills these columns. */
    default List<Column> columns() {
        return List.of();
    }

    /**
     * Whether {@link #apply} must see all of this rank's minibatch in one call, as a contrastive loss must. That costs
     * a second forward pass. A loss whose heads lie in different towers always gets the whole minibatch.
     */
    default boolean needsWholeMinibatch() {
        return false;
    }

    /** How many statistics it adds to its {@link LossTotals}. The first is the loss itself. */
    default int statistics() {
        return 1;
    }

    /**
     * Adds the loss of the batch's samples to {@code totals}, and {@link LossBatch#scale} times its gradient to the
     * gradients of the heads.
     */
    void apply(LossBatch batch, LossTotals totals);
}
