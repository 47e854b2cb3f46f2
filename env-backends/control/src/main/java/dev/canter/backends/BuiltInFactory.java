package dev.canter.backends;

import dev.canter.env.EnvFactory;

/** The base of this module's environment factories. A subclass only has to create the environment. */
public abstract class BuiltInFactory<P extends Record> implements EnvFactory<P> {
    private final String name;
    private final String description;
    private final Class<P> parameterType;

    protected BuiltInFactory(String name, String description, Class<P> parameterType) {
        this.name = name;
        this.description = description;
        this.parameterType = parameterType;
    }

    @Override
    public final String name() {
        return name;
    }

    @Override
    public final String description() {
        return description;
    }

    @Override
    public final Class<P> parameterType() {
        return parameterType;
    }

    /** A step only computes and never waits, so it is best run by the trainer's own compute threads. */
    @Override
    public boolean isFast() {
        return true;
    }
}
