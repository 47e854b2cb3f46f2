package dev.canter.env;

import dev.canter.common.validation.Problems;

/**
 * The consecutive rows, out of all of a run's environments, that one {@link VectorEnv} holds. A row's behaviour depends
 * on its global number, never on the shard it is in.
 *
 * @param firstRow the global number of the shard's row 0
 */
public record Shard(int firstRow, int rows, EnvOptions options) {
    public Shard {
        new Problems()
                .atLeast("the rows of a shard", rows, 1)
                .require(
                        firstRow >= 0 && (long) firstRow + rows <= Integer.MAX_VALUE,
                        "the first row of a shard",
                        firstRow,
                        "0 or more, with every row below " + Integer.MAX_VALUE)
                .throwIfAny();
    }

    /** All rows in one shard. */
    public Shard(int rows, EnvOptions options) {
        this(0, rows, options);
    }
}
