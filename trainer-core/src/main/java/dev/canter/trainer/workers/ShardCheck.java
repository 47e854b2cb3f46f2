package dev.canter.trainer.workers;

import dev.canter.common.BadInputException;
import dev.canter.env.VectorEnv;
import dev.canter.env.space.EnvSpec;

/** Checks that a factory has built what it was asked for. */
public final class ShardCheck {
    private ShardCheck() {}

    public static void require(VectorEnv env, String name, EnvSpec spec, int rows) {
        if (env.spec().equals(spec) && env.rows() == rows) return;
        throw new BadInputException("environment " + name + " was asked for " + rows + " rows of " + spec
                + ", but built " + env.rows() + " of " + env.spec() + "; give every row the same spec");
    }
}
