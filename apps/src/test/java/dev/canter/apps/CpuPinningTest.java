package dev.canter.apps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.common.cpu.CpuConfinement;
import dev.canter.env.Action;
import dev.canter.env.Env;
import dev.canter.env.EnvOptions;
import dev.canter.env.Episode;
import dev.canter.env.Observation;
import dev.canter.env.Shard;
import dev.canter.env.Step;
import dev.canter.env.VectorEnv;
import dev.canter.env.conformance.Conformance;
import dev.canter.env.conformance.ConformanceReport;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Environments and the conformance kit together with the transport module, which pins threads. */
@EnabledOnOs(OS.LINUX)
class CpuPinningTest {
    private final List<Integer> allowed = CpuConfinement.allowed();

    @Test
    void anEnvironmentPinsTheProcessUntilItCloses() {
        String before = ownCpus();
        EnvOptions options = new EnvOptions(1).withCpuIds(List.of(allowed.getLast()));

        try (VectorEnv env = VectorEnv.of(ObservesItsCpus::new, new Shard(1, options))) {
            env.initialize();

            assertThat(ownCpus()).isEqualTo(allowed.getLast().toString());
            assertThat(env.diagnostics().get("cpu_pinning")).asString().contains("enabled=true");
        }
        assertThat(ownCpus()).isEqualTo(before);
    }

    @Test
    void theConformanceKitFindsResultsThatDependOnTheProcessors() {
        ConformanceReport report = Conformance.of(ObservesItsCpus::new).only(39).check();

        // With one CPU there is nothing for them to depend on.
        assertThat(report.passed()).as(report.toString()).isEqualTo(allowed.size() == 1);
    }

    private static String ownCpus() {
        try {
            return Files.readString(Path.of("/proc/thread-self/status"))
                    .replaceFirst("(?s).*Cpus_allowed_list:\\s*(\\S+).*", "$1");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static final class ObservesItsCpus implements Env {
        private int cpus;

        @Override
        public EnvSpec spec() {
            return EnvSpec.of(ObservationSpace.vector(1), ActionSpace.discrete(2))
                    .withTimeLimit(5);
        }

        @Override
        public void reset(Episode episode) {
            cpus = ownCpus().hashCode() % 1000;
        }

        @Override
        public void step(Action action, Step step) {}

        @Override
        public void observe(Observation out) {
            out.put(cpus);
        }
    }
}
