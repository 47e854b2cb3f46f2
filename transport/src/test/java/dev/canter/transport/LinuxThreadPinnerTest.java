package dev.canter.transport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.common.cpu.CpuConfinement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class LinuxThreadPinnerTest {
    @Test
    void oldAndNewThreadsArePinnedUntilTheLastConfinementCloses() throws Exception {
        List<Integer> allowed = CpuConfinement.allowed();
        String before = ownCpus();
        try (ExecutorService old = Executors.newSingleThreadExecutor();
                ExecutorService later = Executors.newSingleThreadExecutor()) {
            assertThat(cpusOf(old)).isEqualTo(before);
            try (var _ = CpuConfinement.to(List.of(allowed.getLast()))) {
                try (var _ = CpuConfinement.to(List.of(allowed.getFirst()))) {
                    assertThat(ownCpus()).isEqualTo(allowed.getFirst().toString());
                }

                assertThat(List.of(ownCpus(), cpusOf(old), cpusOf(later)))
                        .containsOnly(allowed.getLast().toString());
            }
            assertThat(List.of(ownCpus(), cpusOf(later))).containsOnly(before);
        }
    }

    private static String cpusOf(ExecutorService thread) throws Exception {
        return thread.submit(LinuxThreadPinnerTest::ownCpus).get();
    }

    private static String ownCpus() throws IOException {
        return Files.readString(Path.of("/proc/thread-self/status"))
                .replaceFirst("(?s).*Cpus_allowed_list:\\s*(\\S+).*", "$1");
    }
}
