package dev.canter.backends.classic;

import dev.canter.env.Env;
import dev.canter.env.EnvFactory;
import dev.canter.env.NoParameters;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;

/** The provider of a task that has no settings of its own. */
abstract class PlainFactory implements EnvFactory<NoParameters> {
    private final String name;
    private final String description;

    PlainFactory(String name, String description) {
        this.name = name;
        this.description = description;
    }

    abstract Env newEnv();

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean isFast() {
        return true;
    }

    @Override
    public String description() {
        return description;
    }

    @Override
    public Class<NoParameters> parameterType() {
        return NoParameters.class;
    }

    @Override
    public VectorEnv create(NoParameters parameters, Shard shard) {
        return VectorEnv.of(this::newEnv, shard);
    }
}
