package dev.canter.backends;

import dev.canter.backends.mujoco.TestModels;
import dev.canter.backends.robot.RobotTasks;
import dev.canter.env.EnvFactory;
import dev.canter.env.EnvOptions;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import dev.canter.env.settings.Binder;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;

/** Builds the built-in environments as a trainer does: by name, from keys and values. */
public final class BuiltInEnvs {
    private BuiltInEnvs() {}

    public static List<String> names() {
        return ServiceLoader.load(EnvFactory.class).stream()
                .map(provider -> provider.get().name())
                .toList();
    }

    public static VectorEnv create(String name, Map<String, ?> settings, Shard shard) {
        for (EnvFactory<?> factory : ServiceLoader.load(EnvFactory.class)) {
            if (factory.name().equals(name)) return create(factory, settings, shard);
        }
        throw new AssertionError("no provider of " + name);
    }

    public static VectorEnv create(String name, int rows) {
        return create(name, Map.of(), new Shard(rows, new EnvOptions(1)));
    }

    private static <P extends Record> VectorEnv create(EnvFactory<P> factory, Map<String, ?> settings, Shard shard) {
        if (factory.description().contains("MuJoCo")) TestModels.assumeInstalled();
        // A robot has no task until its settings give it one.
        Map<String, ?> given = factory.name().equals("robot") && settings.isEmpty() ? RobotTasks.busyArm() : settings;
        return factory.create(Binder.bind(factory.parameterType(), "env", given), shard);
    }
}
