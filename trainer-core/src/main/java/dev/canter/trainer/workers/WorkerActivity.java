package dev.canter.trainer.workers;

import dev.canter.trainer.config.EnvConfig;

/** What a worker is busy with, which decides how long it may take. */
enum WorkerActivity {
    START("start"),
    RESET("reset()"),
    STEP("step()"),
    SAVE("save()"),
    LOAD("load()"),
    DIAGNOSE("diagnostics()"),
    LAST_STEP("step()"),
    CLOSE("close()");

    /** Closing follows failures too, and must not hold up their report for long. */
    private static final double CLOSE_SECONDS = 10;

    private static final double LAST_STEP_SECONDS = 1;

    private final String call;

    WorkerActivity(String call) {
        this.call = call;
    }

    String call() {
        return call;
    }

    /** Negative for no limit. */
    double seconds(EnvConfig settings) {
        return switch (this) {
            case STEP -> settings.stepTimeout();
            case RESET -> settings.resetTimeout();
            case START, SAVE, LOAD, DIAGNOSE -> settings.startTimeout();
            case LAST_STEP -> LAST_STEP_SECONDS;
            case CLOSE -> CLOSE_SECONDS;
        };
    }

    String limit(EnvConfig settings) {
        String value = seconds(settings) + " s";
        return switch (this) {
            case STEP -> "env.step_timeout = " + value;
            case RESET -> "env.reset_timeout = " + value;
            case START, SAVE, LOAD, DIAGNOSE -> "env.start_timeout = " + value;
            case LAST_STEP, CLOSE -> value;
        };
    }
}
