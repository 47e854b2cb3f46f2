package dev.canter.trainer.config;

import dev.canter.common.cpu.CpuConfinement;
import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;
import dev.canter.env.ErrorPolicy;
import dev.canter.env.settings.SecretSettings;
import java.util.List;

/** The {@code env.*} settings that every environment has. An environment's own parameters have the same prefix. */
public record EnvConfig(
        @Setting(value = Setting.REQUIRED, fixed = true, doc = "The environment, by registered name or class name.")
        String id,

        @Setting(value = "-1", doc = "Threads or processes that only step environments; -1 lets the trainer decide.")
        int workers,

        @Setting(value = "thread", doc = "Whether each worker is a thread or a [process](workers.md).")
        Isolation isolation,

        @Setting(value = "stop", doc = "On a non-finite value: stop the run, or drop the step and reset the row.")
        ErrorPolicy onError,

        @Setting(value = "-1", doc = "The time limit of an episode; -1 is the environment's own, 0 is none.")
        int maxEpisodeSteps,

        @Setting(value = "false", doc = "Treats the time limit as a termination, so no value is bootstrapped after it.")
        boolean isFiniteHorizon,

        @Setting(value = "false", doc = "Shortens first episodes at random, so that time limits do not coincide.")
        boolean staggerStarts,

        @Setting(value = "false", doc = "Lets this one command use a checkpoint whose model files have changed.")
        boolean acceptChangedModel,

        @Setting(
                value = "[]",
                doc = "Pins the run to these CPUs, and sizes its thread pools to match; [] does not pin.")
        List<Integer> cpuIds,

        @Setting(value = "0", doc = "How many worker processes in all are replaced after they die, hang or throw.")
        int maxRestarts,

        @Setting(
                value = "600",
                doc = "Seconds that a simulator may take to start, save or load; -1 is no limit."
                        + " In a thread, this gives a warning, and 4 times as long ends the run.")
        double startTimeout,

        @Setting(value = "300", doc = "Seconds that a reset may take. It applies as `env.start_timeout` does.")
        double resetTimeout,

        @Setting(value = "120", doc = "Seconds that a step may take. It applies as `env.start_timeout` does.")
        double stepTimeout,

        @Setting(value = "-1", doc = "Each worker process's heap in MB; -1 divides half the memory, up to 4096 each.")
        int workerHeapMb,

        @Setting(value = "-1", doc = "The processor count of each worker process; -1 divides `threads` among them.")
        int workerThreads,

        @Setting(value = "[]", doc = "More JVM options for worker processes.")
        List<String> workerJavaOptions,

        @Setting(value = "auto", doc = "The folder for shared memory; `auto` is /dev/shm, or else the temporary one.")
        String sharedMemoryFolder) {
    /**
     * The key of {@link #acceptChangedModel}.
     *
     * @hidden
     */
    public static final String ACCEPT_CHANGED_MODEL = "env.accept_changed_model";

    private static final int MIN_HEAP_MB = 16;

    public EnvConfig {
        cpuIds = List.copyOf(cpuIds);
        workerJavaOptions = List.copyOf(workerJavaOptions);
        List<Integer> ids = cpuIds;
        String seconds = "a number of seconds above 0, or -1 for no limit";
        new Problems()
                .require(!id.isBlank(), "env.id", '"' + id + '"', "the name of an environment")
                .require(
                        workers == -1 || (workers >= 1 && workers <= RunConfig.MAX_THREADS),
                        "env.workers",
                        workers,
                        "from 1 to " + RunConfig.MAX_THREADS + ", or -1 to step on the compute threads")
                .require(
                        maxEpisodeSteps >= -1,
                        "env.max_episode_steps",
                        maxEpisodeSteps,
                        "at least 1, or 0 for no limit, or -1 for the environment's own")
                .collect(() -> CpuConfinement.requireWellFormed(ids))
                .atLeast("env.max_restarts", maxRestarts, 0)
                .require(isTimeout(startTimeout), "env.start_timeout", startTimeout, seconds)
                .require(isTimeout(resetTimeout), "env.reset_timeout", resetTimeout, seconds)
                .require(isTimeout(stepTimeout), "env.step_timeout", stepTimeout, seconds)
                .require(
                        workerHeapMb == -1 || workerHeapMb >= MIN_HEAP_MB,
                        "env.worker_heap_mb",
                        workerHeapMb,
                        "at least " + MIN_HEAP_MB + ", or -1 for a share of the memory")
                .positiveOrUnset("env.worker_threads", workerThreads, "for a share of the compute threads")
                .require(
                        workerJavaOptions.stream()
                                .allMatch(option -> option.startsWith("-") || SecretSettings.isHidden(option)),
                        "env.worker_java_options",
                        workerJavaOptions,
                        "options of one word each, such as -Xss8m or --add-opens=java.base/java.lang=ALL-UNNAMED")
                .require(
                        !sharedMemoryFolder.isBlank(),
                        "env.shared_memory_folder",
                        '"' + sharedMemoryFolder + '"',
                        "a folder, or auto")
                .throwIfAny();
    }

    private static boolean isTimeout(double seconds) {
        return seconds > 0 || seconds == -1;
    }
}
