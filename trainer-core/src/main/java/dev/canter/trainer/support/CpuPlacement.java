package dev.canter.trainer.support;

import dev.canter.env.settings.Binder;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.config.EnvConfig;
import dev.canter.trainer.config.RunConfig;
import java.util.HashMap;
import java.util.List;

/** Fits settings to the CPUs that a process gets. */
public final class CpuPlacement {
    private CpuPlacement() {}

    /**
     * The settings with these CPUs, and a compute thread for each unless {@code threads} is set. An empty list changes
     * nothing.
     */
    public static Config onCpus(Config config, List<Integer> ids) {
        if (ids.isEmpty()) return config;
        EnvConfig confined = changed(EnvConfig.class, config.env(), "cpu_ids", ids);
        return withDefaultThreads(with(config, config.run(), confined), ids.size());
    }

    /** The settings with this many compute threads, unless {@code threads} is set. */
    public static Config withDefaultThreads(Config config, int threads) {
        if (config.run().threads() != -1) return config;
        RunConfig run = changed(RunConfig.class, config.run(), "threads", Math.min(threads, RunConfig.MAX_THREADS));
        return with(config, run, config.env());
    }

    private static <R extends Record> R changed(Class<R> type, R section, String key, Object value) {
        var values = new HashMap<>(Binder.values("", section));
        values.put(key, value);
        return Binder.bind(type, "", values);
    }

    private static Config with(Config config, RunConfig run, EnvConfig env) {
        return new Config(
                run,
                env,
                config.envParameters(),
                config.nanGuard(),
                config.policy(),
                config.ppo(),
                config.agent(),
                config.ddppo(),
                config.preemption(),
                config.eval(),
                config.wandb(),
                config.trainerSections());
    }
}
