package dev.canter.env;

import dev.canter.common.cpu.CpuConfinement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What happens once, at an environment's first use, and is undone when it closes. */
final class EnvStartup implements AutoCloseable {
    private final VectorEnv env;
    private final List<Integer> cpuIds;
    private @Nullable CpuConfinement confinement;
    private boolean done;

    EnvStartup(VectorEnv env, List<Integer> cpuIds) {
        this.env = env;
        this.cpuIds = cpuIds;
        CpuConfinement.requireAllowed(cpuIds);
    }

    /** After a refusal, the next call tries again. */
    void run(StepTimings timings) {
        if (done) return;
        env.negotiate();
        timings.include(env.backendTimings());
        if (!cpuIds.isEmpty()) confinement = CpuConfinement.to(cpuIds);
        done = true;
    }

    Optimization pinning() {
        if (cpuIds.isEmpty()) return Optimization.NOT_REQUESTED;
        if (confinement == null) return Optimization.disabled("the environment has not been used yet");
        return confinement
                .obstacle()
                .map(reason -> Optimization.disabled(reason + "; the ids only size the pools"))
                .orElse(Optimization.ENABLED);
    }

    @Override
    public void close() {
        if (confinement != null) confinement.close();
    }
}
