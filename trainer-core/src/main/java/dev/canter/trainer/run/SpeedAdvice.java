package dev.canter.trainer.run;

import dev.canter.common.internal.Counts;
import dev.canter.policy.compute.CpuBackend;
import dev.canter.policy.config.DevicePrecision;
import dev.canter.reporting.RunStatus;
import dev.canter.trainer.config.Config;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Finds the part of a run that took the most time, and says how to speed it up.
 *
 * @param cores the cores that this process may use
 * @param seconds the wall time of the run
 * @param timeSplit seconds by part, as {@link RunStatus#timeSplit} has them
 * @param steps the steps that this process has taken in that time
 * @param fastDevice finds a GPU. It may load a driver, so it is asked only if the answer matters.
 */
public record SpeedAdvice(
        Config config,
        int cores,
        double seconds,
        Map<String, Double> timeSplit,
        long steps,
        Supplier<Optional<String>> fastDevice) {
    /**
     * If acting and learning take a step this long on the CPU, a GPU's fixed cost for each launch no longer matters.
     */
    private static final double SLOW_STEP_SECONDS = 25e-6;

    /** A GPU takes about as long for a minibatch of this size as for a smaller one. */
    private static final int EFFICIENT_GPU_MINIBATCH = 4096;

    /** Until then the JVM is still compiling, and the split says little about a longer run. */
    private static final double WARM_UP_SECONDS = 3;

    private static final double LARGE_OVERHEAD = 0.25;

    /** Below this, the optimiser's step and the synchronisation of threads outweigh a minibatch's arithmetic. */
    private static final int EFFICIENT_MINIBATCH = 256;

    public String advice() {
        int threads = config.run().threadCount();
        if (threads > cores) {
            return threads + " threads took turns on " + Counts.of(cores, "core") + "; try threads=" + cores;
        }
        if (seconds < WARM_UP_SECONDS) {
            return "Start-up bounded a run this short; a longer one takes more steps a second";
        }
        String part = Stream.of("checkpoints", "evaluation", "peers", "garbage_collection")
                .filter(overhead -> share(overhead) >= LARGE_OVERHEAD)
                .findFirst()
                .orElseGet(() -> Collections.max(
                        List.of("learning", "environments", "inference"), Comparator.comparingDouble(this::share)));
        return Math.round(100 * share(part)) + "% of the time went to " + part.replace('_', ' ') + "; " + remedy(part);
    }

    private double share(String part) {
        return Math.min(1, timeSplit.getOrDefault(part, 0.0) / seconds);
    }

    private String remedy(String part) {
        boolean ofNetwork = part.equals("learning") || part.equals("inference");
        if (ofNetwork && !config.run().device().equals(CpuBackend.NAME)) return deviceRemedy(part);
        boolean slowNetwork = (share("learning") + share("inference")) * seconds >= SLOW_STEP_SECONDS * (double) steps;
        Optional<String> gpu = ofNetwork && slowNetwork ? fastDevice.get() : Optional.empty();
        if (gpu.isPresent()) return "this machine has a GPU that would be much faster, so try device=" + gpu.get();
        return switch (part) {
            case "checkpoints" -> "try a lower num_checkpoints, or a checkpoint_folder on a faster disk";
            case "evaluation" -> "try a higher eval.interval, or `canter eval --watch` on another machine";
            case "peers" -> "try a lower rl.ddppo.sync_frac to cut slow ranks short, or fewer minibatches";
            case "garbage_collection" -> "have the environment reuse its objects, or give the JVM a larger heap";
            case "environments" ->
                config.run().trainerName().equals("ver")
                        ? "if cores are idle try more num_environments, and otherwise more cores"
                        : "if they wait or their steps vary in length try trainer_name=ver, and otherwise more cores";
            case "inference" -> "try more num_environments, for larger batches, or a smaller network";
            default -> learningRemedy();
        };
    }

    private String deviceRemedy(String part) {
        if (part.equals("inference")) {
            return "each thread waits for the device at every step, so try more num_environments, or fewer threads";
        }
        long minibatch = (long) config.run().numEnvironments()
                * config.ppo().numSteps()
                / config.ppo().numMiniBatch();
        if (minibatch < EFFICIENT_GPU_MINIBATCH) {
            return "minibatches of " + minibatch + " steps leave a GPU mostly idle unless the network is large, so for"
                    + " speed try more num_environments, or device=cpu for a small network";
        }
        boolean couldUseTf32 = config.run().devicePrecision() == DevicePrecision.FLOAT32
                && config.run().device().startsWith("cuda");
        return "for speed try " + (couldUseTf32 ? "device_precision=auto, " : "")
                + "a smaller network or a lower rl.ppo.ppo_epoch";
    }

    private String learningRemedy() {
        long rollout = (long) config.run().numEnvironments() * config.ppo().numSteps();
        long minibatch = rollout / config.ppo().numMiniBatch();
        // A count that divides the environments gives minibatches of equal size, also of whole sequences.
        int fitting = Math.clamp(rollout / EFFICIENT_MINIBATCH, 1, config.run().numEnvironments());
        while (config.run().numEnvironments() % fitting != 0) fitting--;
        if (minibatch < EFFICIENT_MINIBATCH && fitting < config.ppo().numMiniBatch()) {
            return "minibatches of " + minibatch + " steps are slow, so for speed try rl.ppo.num_mini_batch=" + fitting;
        }
        return "for speed try " + (config.ppo().ppoEpoch() > 1 ? "a lower rl.ppo.ppo_epoch, " : "")
                + "a smaller network or more cores";
    }
}
