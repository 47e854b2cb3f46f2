package dev.canter.policy.ppo;

import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.compute.LossTotals;
import dev.canter.policy.learning.DivergenceException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Counts the minibatches whose gradient was not finite, and ends the run after too many of them in a row. */
final class SkippedSteps implements Resumable {
    private static final String STATE = "optimizer.skipped_steps";

    private final int limit;
    private final LossTotals policyTotals;
    private final LossTotals valueTotals;
    private long total;
    private long inARow;
    private @Nullable String firstCause;

    /** The totals are those that the engine refills for each minibatch. They show which quantity was not finite. */
    SkippedSteps(int limit, LossTotals policyTotals, LossTotals valueTotals) {
        this.policyTotals = policyTotals;
        this.valueTotals = valueTotals;
        this.limit = limit;
    }

    long total() {
        return total;
    }

    void recordStep() {
        inARow = 0;
        firstCause = null;
    }

    void recordSkip(Optional<String> badParameter) {
        total++;
        if (firstCause == null) firstCause = cause(badParameter);
        if (++inARow >= limit) {
            throw new DivergenceException("learning has diverged: " + inARow
                    + " minibatches in a row had no finite gradient, and the first bad quantity was "
                    + firstCause
                    + ". The last checkpoint is untouched; resume it with a lower rl.ppo.lr, and check"
                    + " the size of rewards and observations");
        }
    }

    private String cause(Optional<String> badParameter) {
        if (!Double.isFinite(valueTotals.sum(ValueLoss.PREDICTION))) return "the predicted value";
        if (!Double.isFinite(valueTotals.sum(LossTotals.LOSS))) return "the value loss";
        if (!Double.isFinite(policyTotals.sum(PpoLoss.ENTROPY))) return "the entropy";
        if (!Double.isFinite(policyTotals.sum(PpoLoss.RATIO))) return "the probability ratio";
        if (!Double.isFinite(policyTotals.sum(LossTotals.LOSS))) return "the action loss";
        return badParameter.map(name -> "the gradient of " + name).orElse("the norm of the gradient");
    }

    @Override
    public void save(Checkpoint checkpoint) {
        checkpoint.put(STATE, Tensor.ofLongs(total));
    }

    @Override
    public void load(Checkpoint checkpoint) {
        total = checkpoint.count(STATE);
    }
}
