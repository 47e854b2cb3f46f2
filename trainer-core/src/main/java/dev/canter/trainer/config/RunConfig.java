package dev.canter.trainer.config;

import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;
import dev.canter.policy.config.DevicePrecision;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;

/** The settings without a prefix: which trainer runs, for how long, and where it writes. */
public record RunConfig(
        @Setting(value = "ppo", fixed = true, doc = "The trainer, by registered name.")
        String trainerName,

        @Setting(value = "1", fixed = true, doc = "The seed of all random numbers in a run.")
        long seed,

        @Setting(value = "-1", doc = "Compute threads of each rank; -1 is its share of the CPUs that it may use.")
        int threads,

        @Setting(
                value = "cpu",
                doc = "Where the network [runs](gpu.md): `cpu`, `cuda`, `cuda:N`, `opencl` or `opencl:N`.")
        String device,

        @Setting(value = "auto", doc = "Of a GPU's large products while learning; `auto` is `tf32` where CUDA has it.")
        DevicePrecision devicePrecision,

        @Setting(value = "16", fixed = true, doc = "The number of environments on each rank.")
        int numEnvironments,

        @Setting(value = "1e6", doc = "The length of the run, in steps of all environments and ranks together.")
        long totalNumSteps,

        @Setting(value = "-1", doc = "The length of the run in updates, in place of `total_num_steps`.")
        long numUpdates,

        @Setting(value = "10", doc = "The number of checkpoints, which are spread evenly over the run.")
        int numCheckpoints,

        @Setting(value = "-1", doc = "Updates between checkpoints, in place of `num_checkpoints`.")
        int checkpointInterval,

        @Setting(value = "-1", doc = "How many of the newest numbered checkpoints are kept; -1 keeps all.")
        int keepCheckpoints,

        @Setting(value = AUTO, doc = "Where checkpoints go; `auto` is inside the run folder.")
        String checkpointFolder,

        @Setting(value = AUTO, doc = "Where TensorBoard's files go; `auto` is inside the run folder, empty is none.")
        String tensorboardDir,

        @Setting(value = AUTO, doc = "The text log; `auto` is inside the run folder.")
        String logFile,

        @Setting(value = "tb", doc = "The writer of scalars: `tb`, `wb` or your own.")
        String writerType,

        @Setting(value = "10", doc = "Updates between reports in the log.")
        int logInterval,

        @Setting(value = "true", doc = "Resumes from saved state; false refuses a folder that has saved state.")
        boolean loadResumeStateConfig,

        @Setting(value = "false", doc = "Refuses to start unless there is saved state to resume.")
        boolean requireResume,

        @Setting(value = "[]", doc = "Further keys, or sections of keys, whose values are [secret](secrets.md).")
        List<String> secretKeys) {
    /** The value of a path setting that selects its default place. */
    public static final String AUTO = "auto";

    /** The most compute threads that a run may have. */
    public static final int MAX_THREADS = 1024;

    public RunConfig {
        secretKeys = List.copyOf(secretKeys);
        var problems = new Problems()
                .atLeast("seed", seed, 0)
                .require(
                        threads == -1 || (threads >= 1 && threads <= MAX_THREADS),
                        "threads",
                        threads,
                        "from 1 to " + MAX_THREADS + ", or -1 for the CPUs that this process may use")
                .atLeast("num_environments", numEnvironments, 1)
                .require(keepCheckpoints >= -1, "keep_checkpoints", keepCheckpoints, "0 or more, or -1 to keep all")
                .atLeast("log_interval", logInterval, 1)
                .require(
                        loadResumeStateConfig || !requireResume,
                        "require_resume",
                        requireResume,
                        "false while load_resume_state_config = false forbids resuming");
        ExclusiveKeys.LENGTH.check(totalNumSteps, numUpdates, problems);
        ExclusiveKeys.CHECKPOINTS.check(numCheckpoints, checkpointInterval, problems);
        checkPath("checkpoint_folder", checkpointFolder, problems);
        checkPath("log_file", logFile, problems);
        if (!tensorboardDir.isEmpty()) checkPath("tensorboard_dir", tensorboardDir, problems);
        problems.throwIfAny();
    }

    /** The number of compute threads on this machine. */
    public int threadCount() {
        return threads == -1 ? Math.min(Runtime.getRuntime().availableProcessors(), MAX_THREADS) : threads;
    }

    private static void checkPath(String key, String path, Problems problems) {
        problems.require(!path.isBlank(), key, '"' + path + '"', "a path, or auto for the run folder");
        try {
            var _ = Path.of(path);
        } catch (InvalidPathException e) {
            problems.require(false, key, path, "a path that this system takes (" + e.getReason() + ")");
        }
    }
}
