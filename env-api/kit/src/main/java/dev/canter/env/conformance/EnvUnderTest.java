package dev.canter.env.conformance;

import dev.canter.env.EnvFactory;
import dev.canter.env.NoParameters;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import dev.canter.env.settings.Binder;
import dev.canter.env.space.EnvSpec;
import java.util.LinkedHashMap;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/** The factory and parameters from which the checks build shards. */
record EnvUnderTest<P extends Record>(EnvFactory<P> factory, P parameters) {
    static final String SIM_THREADS = "env.sim_threads";

    /** Stands in as the factory of an environment that has none. */
    record BuilderFactory(AtomicReference<String> className, Function<Shard, VectorEnv> builder)
            implements EnvFactory<NoParameters> {
        @Override
        public String name() {
            return Objects.requireNonNull(className.get());
        }

        @Override
        public Class<NoParameters> parameterType() {
            return NoParameters.class;
        }

        @Override
        public VectorEnv create(NoParameters parameters, Shard shard) {
            return builder.apply(shard);
        }
    }

    VectorEnv create(Shard shard) {
        return factory.create(parameters, shard);
    }

    EnvSpec declaredSpec() {
        return factory.spec(parameters);
    }

    boolean hasSimThreads() {
        return Binder.values("env", parameters).containsKey(SIM_THREADS);
    }

    EnvUnderTest<P> withSimThreads(int threads) {
        var values = new LinkedHashMap<>(Binder.values("env", parameters));
        values.put(SIM_THREADS, threads);
        return new EnvUnderTest<>(factory, Binder.bind(factory.parameterType(), "env", values));
    }
}
