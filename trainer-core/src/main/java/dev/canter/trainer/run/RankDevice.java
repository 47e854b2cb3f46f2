package dev.canter.trainer.run;

import dev.canter.policy.compute.ComputeBackend;
import dev.canter.policy.compute.DeviceRequest;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.config.RunConfig;
import dev.canter.transport.ranks.RankPlacement;
import java.util.List;

/** The device on which one rank acts and learns. */
public final class RankDevice {
    private final ComputeBackend backend;
    private List<String> findings = List.of();

    /** Opens the device that the settings name, and adds it to {@code resources}. */
    RankDevice(RunConfig run, RankPlacement placement, CloseStack resources) {
        int localRank = RankCpus.localRank(placement, System.getenv());
        var request = new DeviceRequest(run.device(), run.devicePrecision(), localRank, placement.ranksHere());
        backend = resources.push(request.open());
    }

    public ComputeBackend backend() {
        return backend;
    }

    /** Refuses a run that the device has no room for, or whose network it cannot compute as the CPU does. */
    void check(RunPlan plan) {
        Config config = plan.config();
        findings = backend.checkRun(
                plan.network(),
                config.ppo(),
                plan.trainer().slots(config),
                config.run().numEnvironments());
    }

    /** What {@link #check} has found, as lines for the log. */
    public List<String> findings() {
        return findings;
    }
}
