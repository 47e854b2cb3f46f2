package dev.canter.trainer.workers;

import dev.canter.common.BadInputException;
import dev.canter.common.Registry;
import dev.canter.common.internal.Suggestions;
import dev.canter.env.Env;
import dev.canter.env.EnvFactory;
import dev.canter.env.NoParameters;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Finds the factory that an {@code env.id} names: one that was given in code, a registered service, or a class. */
public final class EnvCatalog {
    /** The id of an environment that was given as a lambda. It cannot be found again by this id. */
    public static final String SUPPLIED = "supplied";

    private final @Nullable EnvFactory<?> given;

    /** {@code given} is the factory that the caller has passed in code, if any. */
    public EnvCatalog(@Nullable EnvFactory<?> given) {
        this.given = given;
    }

    public static Registry<EnvFactory<?>> registry() {
        List<EnvFactory<?>> factories = new ArrayList<>();
        ServiceLoader.load(EnvFactory.class).forEach(factories::add);
        return new Registry<>("environment", factories);
    }

    public EnvFactory<?> find(String id) {
        if (given != null && given.name().equals(id)) return given;
        if (id.equals(SUPPLIED)) {
            throw new BadInputException(
                    "this run's environment was supplied in code, so it cannot be found by name; pass it in"
                            + " again, or name its class with env.id=... and --classpath");
        }
        Registry<EnvFactory<?>> registry = registry();
        Optional<EnvFactory<?>> known = registry.find(id).or(() -> load(id).map(EnvCatalog::of));
        if (known.isPresent()) return known.get();
        throw new BadInputException("env.id = " + id + ", but there is no such environment or class."
                + Suggestions.didYouMean(id, registry.names()) + " Known: " + String.join(", ", registry.names())
                + ". For a class of your own, give its full name and add it with --classpath");
    }

    /** The factory for a class that is an {@link Env} or an {@link EnvFactory}. */
    public static EnvFactory<?> of(Class<?> type) {
        if (Env.class.isAssignableFrom(type)) {
            return new ClassFactory(constructorOf(type));
        }
        if (EnvFactory.class.isAssignableFrom(type)) return (EnvFactory<?>) construct(constructorOf(type));
        throw new BadInputException("env.id = " + type.getName() + ", but that class must implement "
                + Env.class.getName() + " or " + EnvFactory.class.getName());
    }

    /** The id by which a worker process finds an equal factory. Refuses a factory that it could not construct. */
    static String portableId(EnvFactory<?> factory) {
        Class<?> type = factory.getClass();
        boolean registered = registry()
                .find(factory.name())
                .filter(known -> known.getClass() == type)
                .isPresent();
        if (registered || factory instanceof ClassFactory) return factory.name();
        if (!type.isAnonymousClass()
                && Arrays.stream(type.getDeclaredConstructors())
                        .allMatch(constructor -> constructor.getParameterCount() == 0)) {
            return type.getName();
        }
        throw new BadInputException(
                "env.isolation = process, but the environment is a lambda or an object, which cannot"
                        + " cross to another process; name a class whose constructor takes no arguments, as in"
                        + " Training.of(MyEnv.class), or set env.isolation=thread");
    }

    /** Does not initialise the class. The name may come from a checkpoint, which must not run arbitrary code. */
    private static Optional<Class<?>> load(String name) {
        try {
            return Optional.of(Class.forName(name, false, Thread.currentThread().getContextClassLoader()));
        } catch (ClassNotFoundException e) {
            return Optional.empty();
        } catch (LinkageError e) {
            throw new BadInputException(
                    "env.id = " + name + ", but the class cannot be loaded (" + e
                            + "); add all that it needs to the class path, compiled for Java 25 or earlier",
                    e);
        }
    }

    private static Constructor<?> constructorOf(Class<?> type) {
        try {
            Constructor<?> constructor = type.getDeclaredConstructor();
            if (constructor.trySetAccessible()) return constructor;
            throw new BadInputException(type.getName() + " is closed to Canter; make it public and export its package");
        } catch (NoSuchMethodException e) {
            throw new BadInputException(
                    type.getName() + " needs a constructor without arguments; for parameters, write an EnvFactory", e);
        }
    }

    /** The factory for a class that implements {@link Env}. */
    private record ClassFactory(Constructor<?> constructor) implements EnvFactory<NoParameters> {
        @Override
        public String name() {
            return constructor.getDeclaringClass().getName();
        }

        @Override
        public Class<NoParameters> parameterType() {
            return NoParameters.class;
        }

        @Override
        public VectorEnv create(NoParameters parameters, Shard shard) {
            return VectorEnv.of(() -> (Env) construct(constructor), shard);
        }
    }

    private static Object construct(Constructor<?> constructor) {
        try {
            return constructor.newInstance();
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof RuntimeException cause) throw cause;
            throw new IllegalStateException(e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new BadInputException(
                    constructor.getName() + " cannot be instantiated; name a class that is not abstract", e);
        }
    }
}
