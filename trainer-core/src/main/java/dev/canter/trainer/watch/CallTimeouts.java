package dev.canter.trainer.watch;

import dev.canter.common.internal.CallTracker.Call;
import dev.canter.trainer.config.EnvConfig;

/** Says which setting limits each kind of simulator call, in a thread or in a worker process. */
public final class CallTimeouts {
    private CallTimeouts() {}

    /** The limit in seconds, or -1 if there is none. */
    public static double seconds(Call call, EnvConfig settings) {
        return switch (call) {
            case STEP, CLOSE -> settings.stepTimeout();
            case RESET -> settings.resetTimeout();
            case START, SAVE, LOAD, DIAGNOSTICS -> settings.startTimeout();
        };
    }

    public static String key(Call call) {
        return switch (call) {
            case STEP, CLOSE -> "env.step_timeout";
            case RESET -> "env.reset_timeout";
            case START, SAVE, LOAD, DIAGNOSTICS -> "env.start_timeout";
        };
    }
}
