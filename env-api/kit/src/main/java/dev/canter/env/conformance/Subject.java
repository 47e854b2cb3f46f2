package dev.canter.env.conformance;

import dev.canter.env.EnvFactory;
import dev.canter.env.NoParameters;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import dev.canter.env.settings.Binder;
import dev.canter.env.space.EnvSpec;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/** The environment under test. */
record Subject<P extends Record>(EnvFactory<P> factory, P parameters) {
    static final String UNNAMED = "the environment";

    /** Takes the name of an environment that has no factory from the first thing that is built. */
    static <T> T naming(AtomicReference<String> name, T built) {
        name.set(Objects.requireNonNull(built, "null was returned").getClass().getName());
        return built;
    }

    static Subject<NoParameters> of(AtomicReference<String> name, Function<Shard, ? extends VectorEnv> builder) {
        var factory = new EnvFactory<NoParameters>() {
            @Override
            public String name() {
                return Objects.requireNonNull(name.get());
            }

            @Override
            public Class<NoParameters> parameterType() {
                return NoParameters.class;
            }

            @Override
            public VectorEnv create(NoParameters parameters, Shard shard) {
                return builder.apply(shard);
            }
        };
        return new Subject<>(factory, new NoParameters());
    }

    VectorEnv create(Shard shard) {
        return factory.create(parameters, shard);
    }

    EnvSpec declaredSpec() {
        return factory.spec(parameters);
    }

    boolean hasKey(String key) {
        return values().containsKey(key);
    }

    /** The same with other values for some of its own {@code env.*} keys. */
    Subject<P> with(Map<String, ?> changes) {
        var values = new LinkedHashMap<>(values());
        values.putAll(changes);
        return new Subject<>(factory, Binder.bind(factory.parameterType(), "env", values));
    }

    private Map<String, Object> values() {
        return Binder.values("env", parameters);
    }
}
