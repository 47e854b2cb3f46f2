package dev.canter.gpu.check;

import dev.canter.env.settings.Binder;
import dev.canter.policy.compute.ComputeBackend;
import dev.canter.policy.config.PpoConfig;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs every layer, distribution and loss, and the optimiser, on a device against the CPU. */
public final class DeviceChecks {
    /** The largest relative error that passes. */
    public static final double TOLERANCE = 1e-4;

    /** The outcome of one check. {@code where} names the quantity with the largest error. */
    public record Result(String name, double error, String where) {
        public boolean passed() {
            return error <= TOLERANCE;
        }
    }

    private DeviceChecks() {}

    /** The names of all checks. */
    public static List<String> names() {
        return CheckedNetworks.all().stream().map(CheckedNetworks.Case::name).toList();
    }

    /** Runs one check, on a backend that computes in float32. */
    public static Result run(ComputeBackend backend, String name) {
        CheckedNetworks.Case check = CheckedNetworks.all().stream()
                .filter(candidate -> candidate.name().equals(name))
                .findFirst()
                .orElseThrow();
        Map<String, Object> settings = new HashMap<>(Map.of("num_steps", 3, "ppo_epoch", 1, "num_mini_batch", 1));
        settings.putAll(check.settings());
        Discrepancy.Worst worst = Discrepancy.measure(
                        backend,
                        check.network(),
                        Binder.defaults(PpoConfig.class),
                        settings,
                        check.rows(),
                        Runnable::run)
                .worst();
        return new Result(name, worst.error(), worst.name());
    }
}
