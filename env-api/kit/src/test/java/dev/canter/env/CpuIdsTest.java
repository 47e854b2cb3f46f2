package dev.canter.env;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.common.cpu.CpuConfinement;
import dev.canter.env.sim.PuckEngine;
import dev.canter.env.sim.PuckEnv;
import dev.canter.env.sim.SimBackend;
import dev.canter.env.sim.SimEnv;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class CpuIdsTest {
    private final List<Integer> allowed = CpuConfinement.allowed();

    @Test
    void listsThatCannotBeSatisfiedAreRefusedAtConstruction() {
        var options = new EnvOptions(1);

        assertThatThrownBy(() -> options.withCpuIds(List.of())).hasMessageContaining("at least one CPU");
        assertThatThrownBy(() -> options.withCpuIds(List.of(0, 0))).hasMessageContaining("distinct");
        assertThatThrownBy(() -> options.withCpuIds(List.of(-1))).hasMessageContaining("0 or more");
        assertThatThrownBy(() -> on(List.of(99_999)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("[99999]", allowed.toString());
    }

    @Test
    void theIdsSizeAPoolUnlessItsSizeIsFixed() {
        EnvOptions options = new EnvOptions(1).withCpuIds(List.of(4, 5, 6));

        assertThat(List.of(options.workers(-1), options.workers(7))).containsExactly(3, 7);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void withoutAPinnerTheDiagnosticsSayWhatIsMissing() {
        try (VectorEnv env = on(List.of(allowed.get(0)))) {
            env.initialize();

            // A process that has only one CPU needs no pinning.
            assertThat(env.diagnostics().get("cpu_pinning"))
                    .asString()
                    .contains(allowed.size() == 1 ? "enabled=true" : "canter-transport");
        }
    }

    private static VectorEnv on(List<Integer> ids) {
        return SimEnv.build(
                SimBackend.of(new PuckEngine(), 1, 1),
                backend -> new PuckEnv(new Shard(1, new EnvOptions(1).withCpuIds(ids)), backend));
    }
}
