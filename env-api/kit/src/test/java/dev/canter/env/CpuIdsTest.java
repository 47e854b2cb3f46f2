package dev.canter.env;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.common.cpu.CpuConfinement;
import dev.canter.env.sim.Puck;
import dev.canter.env.sim.PuckEnv;
import dev.canter.env.sim.SimBackend;
import dev.canter.env.sim.SimEnv;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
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
    void oldAndNewThreadsArePinnedUntilTheLastEnvironmentCloses() throws Exception {
        String before = ownCpus();
        String first = allowed.getFirst().toString();
        String last = allowed.getLast().toString();
        try (ExecutorService old = Executors.newSingleThreadExecutor();
                ExecutorService later = Executors.newSingleThreadExecutor()) {
            assertThat(old.submit(CpuIdsTest::ownCpus).get()).isEqualTo(before);
            try (VectorEnv outer = on(List.of(allowed.getLast()))) {
                outer.initialize();
                try (VectorEnv inner = on(List.of(allowed.getFirst()))) {
                    inner.initialize();
                    assertThat(ownCpus()).isEqualTo(first);
                }

                assertThat(List.of(
                                ownCpus(),
                                old.submit(CpuIdsTest::ownCpus).get(),
                                later.submit(CpuIdsTest::ownCpus).get()))
                        .containsOnly(last);
                assertThat(outer.diagnostics()).containsEntry("cpu_pinning", Optimization.ENABLED.asMap());
            }
            assertThat(List.of(ownCpus(), later.submit(CpuIdsTest::ownCpus).get()))
                    .containsOnly(before);
        }
    }

    private static VectorEnv on(List<Integer> ids) {
        return SimEnv.build(
                SimBackend.of(new Puck(), 1, 1),
                backend -> new PuckEnv(new Shard(1, new EnvOptions(1).withCpuIds(ids)), backend));
    }

    private static String ownCpus() throws IOException {
        return Files.readString(Path.of("/proc/thread-self/status"))
                .replaceFirst("(?s).*Cpus_allowed_list:\\s*(\\S+).*", "$1");
    }
}
