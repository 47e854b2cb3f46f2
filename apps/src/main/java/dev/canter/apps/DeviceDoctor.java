package dev.canter.apps;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.canter.gpu.check.DeviceChecks;
import dev.canter.policy.compute.ComputeBackend;
import dev.canter.policy.compute.DeviceRequest;
import dev.canter.policy.config.DevicePrecision;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Runs the checks of {@code canter doctor --device}, and prints each result as it comes. */
final class DeviceDoctor {
    private DeviceDoctor() {}

    /** Returns whether all checks passed. With {@code json}, the lines go to standard error. */
    static boolean check(String device, boolean json) {
        PrintStream lines = json ? System.err : StandardOutput.results();
        List<DeviceChecks.Result> results = new ArrayList<>();
        try (ComputeBackend backend = new DeviceRequest(device, DevicePrecision.FLOAT32).open()) {
            lines.println("Relative errors of " + backend.description() + " against the CPU:");
            for (String name : DeviceChecks.names()) {
                DeviceChecks.Result result = DeviceChecks.run(backend, name);
                results.add(result);
                String verdict = result.passed() ? "ok" : "FAILED in " + result.where();
                lines.printf(Locale.ROOT, "  %-32s %8.1e  %s%n", name, result.error(), verdict);
            }
        }
        long failed = results.stream().filter(result -> !result.passed()).count();
        lines.printf(
                Locale.ROOT,
                "%d passed and %d failed; the limit is %.0e%n",
                results.size() - failed,
                failed,
                DeviceChecks.TOLERANCE);
        if (json) {
            double worst = results.stream()
                    .mapToDouble(DeviceChecks.Result::error)
                    .max()
                    .orElseThrow();
            StandardOutput.results()
                    .println(JsonNodeFactory.instance
                            .objectNode()
                            .put("device", device)
                            .put("passed", results.size() - failed)
                            .put("failed", failed)
                            // JSON has no infinity, which is the error of a result that is not finite.
                            .put("worst_error", Math.min(worst, Double.MAX_VALUE)));
        }
        return failed == 0;
    }
}
