package dev.canter.policy.ppo;

import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.learning.DivergenceException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Counts the minibatches whose gradient was not finite, and ends a run in which they keep coming. */
final class SkippedSteps implements Resumable {
    private static final String STATE = "optimizer.skipped_steps";

    private final int limit;
    private long total;
    private long inARow;
    private @Nullable String firstCause;

    SkippedSteps(int limit) {
        this.limit = limit;
    }

    long total() {
        return total;
    }

    void stepped() {
        inARow = 0;
        firstCause = null;
    }

    void skipped(LossTotals losses, Optional<String> badParameter) {
        total++;
        if (firstCause == null) firstCause = cause(losses, badParameter);
        if (++inARow >= limit) {
            throw new DivergenceException("learning has diverged: " + inARow
                    + " minibatches in a row had no finite gradient, and the first bad quantity was "
                    + firstCause
                    + ". The last checkpoint is untouched; resume it with a lower rl.ppo.lr, and check"
                    + " the size of rewards and observations");
        }
    }

    private static String cause(LossTotals losses, Optional<String> badParameter) {
        if (!Double.isFinite(losses.values.sum)) return "the predicted value";
        if (!Double.isFinite(losses.valueLoss)) return "the value loss";
        if (!Double.isFinite(losses.entropy)) return "the entropy";
        if (!Double.isFinite(losses.ratios.sum)) return "the probability ratio";
        if (!Double.isFinite(losses.actionLoss)) return "the action loss";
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
