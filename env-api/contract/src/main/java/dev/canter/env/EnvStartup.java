package dev.canter.env;

import dev.canter.common.cpu.CpuConfinement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The set-up at a {@link VectorEnv}'s first use: its {@code negotiate} hook, and CPU pinning until it closes. */
final class EnvStartup implements AutoCloseable {
    private final VectorEnv env;
    private final List<Integer> cpuIds;
    private @Nullable CpuConfinement confinement;
    private boolean done;

    EnvStartup(VectorEnv env) {
        this.env = env;
        cpuIds = env.shard().options().cpuIds();
        CpuConfinement.requireAllowed(cpuIds);
    }

    /** Does nothing once it has succeeded. After a failure, the next call tries again. */
    void run() {
        if (done) return;
        env.negotiate();
        env.timings().include(env.backendTimings());
        if (!cpuIds.isEmpty()) confinement = CpuConfinement.to(cpuIds);
        done = true;
    }

    Optimization pinning() {
        if (cpuIds.isEmpty()) return Optimization.NOT_REQUESTED;
        if (confinement == null) return Optimization.disabled("the environment has not been used yet");
        return confinement
                .failure()
                .map(reason -> Optimization.disabled(reason + "; the ids only size the pools"))
                .orElse(Optimization.ENABLED);
    }

    @Override
    public void close() {
        if (confinement != null) confinement.close();
    }
}
