package dev.canter.trainer.config;

import dev.canter.common.validation.Problems;
import java.util.ArrayList;
import java.util.function.ToLongFunction;

/**
 * Checks the sizes of a rollout, whose keys lie in different records. It reads single values and not the records, so
 * that these problems are reported even if a record cannot be built because of another bad value.
 */
final class RolloutChecks {
    /** The longest array that every JVM allocates. */
    private static final long MAX_SLOTS = Integer.MAX_VALUE - 8;

    private RolloutChecks() {}

    /** {@code values} returns the whole number of a key, or 0 if its value cannot be read as one. */
    static void check(ToLongFunction<String> values, Problems problems) {
        long environments = values.applyAsLong("num_environments");
        if (!isCount(environments)) return;
        long workers = values.applyAsLong("env.workers");
        if (workers > environments) {
            problems.add("env.workers = " + workers + ", but num_environments = " + environments
                    + " leaves some with nothing to step: set env.workers to at most " + environments
                    + ", or num_environments to at least " + workers);
        }
        long steps = values.applyAsLong("rl.ppo.num_steps");
        if (!isCount(steps)) return;
        checkSlots(environments, steps, problems);

        long samples = environments * steps;
        long minibatches = values.applyAsLong("rl.ppo.num_mini_batch");
        if (minibatches > samples) {
            problems.add("rl.ppo.num_mini_batch = " + minibatches + ", but a rollout has only " + samples
                    + " samples (num_environments = " + environments + " x rl.ppo.num_steps = " + steps
                    + "): set rl.ppo.num_mini_batch to at most " + samples + ", or rl.ppo.num_steps to at least "
                    + Math.ceilDiv(minibatches, environments));
        }
        long updates = values.applyAsLong("num_updates");
        long maxUpdates = Long.MAX_VALUE / samples;
        problems.require(
                updates <= maxUpdates,
                "num_updates",
                updates,
                "at most " + maxUpdates + ", or its steps cannot be counted");
    }

    /** Each environment has two slots more than steps: for the next observation, and for an episode's last. */
    private static void checkSlots(long environments, long steps, Problems problems) {
        long slots = environments * (steps + 2);
        if (slots <= MAX_SLOTS) return;
        var fixes = new ArrayList<String>();
        long maxEnvironments = MAX_SLOTS / (steps + 2);
        long maxSteps = MAX_SLOTS / environments - 2;
        if (maxEnvironments >= 1) fixes.add("num_environments to at most " + maxEnvironments);
        if (maxSteps >= 1) fixes.add("rl.ppo.num_steps to at most " + maxSteps);
        problems.add("num_environments = " + environments + " and rl.ppo.num_steps = " + steps + " make a rollout of "
                + slots + " slots, but the limit is " + MAX_SLOTS + ": lower "
                + (fixes.isEmpty() ? "both" : String.join(", or ", fixes)));
    }

    private static boolean isCount(long value) {
        return value >= 1 && value <= Integer.MAX_VALUE;
    }
}
