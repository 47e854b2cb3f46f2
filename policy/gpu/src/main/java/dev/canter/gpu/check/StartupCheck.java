package dev.canter.gpu.check;

import dev.canter.common.BadInputException;
import dev.canter.policy.compute.ComputeBackend;
import dev.canter.policy.config.PpoConfig;
import dev.canter.policy.spec.NetworkSpec;
import java.util.Locale;
import java.util.Map;

/** Runs one small minibatch of a run's own network on its device and on the CPU, before the run starts. */
public final class StartupCheck {
    private static final int STEPS = 4;
    private static final int MAX_ROWS = 16;

    /** The minibatch is cut down to about this many floats of activations, so that the CPU soon has its answer. */
    private static final long MAX_FLOATS = 1 << 20;

    private static final double ACTING_LIMIT = 0.01;

    /**
     * Rounding switches a few ReLUs of a deep network on or off, and each changes the gradient of a small minibatch
     * noticeably. A faulty kernel or library call gives errors near 1.
     */
    private static final double LEARNING_LIMIT = 0.05;

    private StartupCheck() {}

    /**
     * Returns how closely they agree, in words.
     *
     * @throws BadInputException if they disagree
     */
    public static String require(ComputeBackend backend, NetworkSpec network, PpoConfig ppo) {
        long floats = network.towers().stream()
                .mapToLong(tower -> tower.workspace(false))
                .sum();
        int rows = Math.clamp(MAX_FLOATS / floats / STEPS, 1, MAX_ROWS);
        // The adaptive rate jumps at thresholds, where the smallest difference could put the two on either side.
        Map<String, Object> settings =
                Map.of("num_steps", STEPS, "ppo_epoch", 1, "num_mini_batch", 1, "use_adaptive_lr", false);
        // Two threads act at once, as in a run, where several queues write to the rollout on the device.
        Discrepancy found = Discrepancy.measure(backend, network, ppo, settings, rows, Thread.ofPlatform()::start);
        Discrepancy.Worst worst = found.acting().error() > ACTING_LIMIT
                ? found.acting()
                : found.acting().or(found.learning().name(), found.learning().error());
        if (found.acting().error() <= ACTING_LIMIT && worst.error() <= LEARNING_LIMIT) {
            return String.format(Locale.ROOT, "a trial minibatch is within %.0e of the CPU's", worst.error());
        }
        throw new BadInputException(String.format(
                Locale.ROOT,
                "device = %s, but it disagrees with the CPU on a trial minibatch: %s has a relative error of %.2g."
                        + " `canter doctor --device %s` shows which part fails; update the device's driver, or set"
                        + " device=cpu",
                backend.name(),
                worst.name(),
                worst.error(),
                backend.name()));
    }
}
