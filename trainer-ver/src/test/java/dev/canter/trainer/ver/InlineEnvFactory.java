package dev.canter.trainer.ver;

import dev.canter.env.Env;
import dev.canter.env.EnvFactory;
import dev.canter.env.NoParameters;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import java.util.function.Supplier;

/** Environments that {@code env.workers = -1} steps inline. */
record InlineEnvFactory(Supplier<? extends Env> supplier) implements EnvFactory<NoParameters> {
    @Override
    public String name() {
        return "fast";
    }

    @Override
    public Class<NoParameters> parameterType() {
        return NoParameters.class;
    }

    @Override
    public VectorEnv create(NoParameters parameters, Shard shard) {
        return VectorEnv.of(supplier, shard);
    }

    @Override
    public boolean isFast() {
        return true;
    }
}
