package dev.canter.trainer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.env.Env;
import dev.canter.policy.config.Activation;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A server may train again and again, and must wait for simulators that are slow to start. */
@Tag("slow")
@Timeout(180)
class LongLivedJvmTest {
    @TempDir
    private Path folder;

    private record Held(long heapKb, long mappings, int threads, int files) {
        static Held now() throws IOException {
            System.gc();
            Runtime runtime = Runtime.getRuntime();
            return new Held(
                    (runtime.totalMemory() - runtime.freeMemory()) >> 10,
                    Files.readAllLines(Path.of("/proc/self/maps")).stream()
                            .filter(line -> line.contains(".status"))
                            .count(),
                    (int) Thread.getAllStackTraces().keySet().stream()
                            .filter(thread -> thread.getName().startsWith("canter"))
                            .count(),
                    new File("/proc/self/fd").list().length);
        }
    }

    @Test
    void aHundredTrainersLeaveNothingBehind() throws IOException {
        train(0, 10);
        Held before = Held.now();
        train(10, 110);
        Held after = Held.now();

        assertThat(after.heapKb()).isLessThan(before.heapKb() + 2000);
        assertThat(after.mappings()).isLessThanOrEqualTo(before.mappings());
        assertThat(after.threads()).isLessThanOrEqualTo(before.threads() + 3);
        assertThat(after.files()).isLessThanOrEqualTo(before.files());
    }

    private void train(int from, int to) {
        for (int i = from; i < to; i++) {
            Training training = TinyRuns.walk(folder.resolve("run" + i))
                    .threads(2)
                    .hiddenLayers(Activation.TANH, 64, 64)
                    .updates(1)
                    .build();
            training.run().evaluate(1);
            assertThatThrownBy(training::run).hasMessageContaining("runs once");
        }
    }

    @Test
    void aSlowStartIsAnnouncedWhileItLasts() throws IOException {
        var console = new ByteArrayOutputStream();
        Supplier<Env> slow = () -> {
            while (!console.toString(StandardCharsets.UTF_8).contains("Still starting")) {
                LockSupport.parkNanos(10_000_000);
            }
            return new WalkEnv();
        };

        TinyRuns.tiny(slow, folder)
                .console(new PrintStream(console, true, StandardCharsets.UTF_8))
                .run();

        assertThat(console.toString(StandardCharsets.UTF_8))
                .startsWith("Still starting after 5 s")
                .contains("finished");
    }
}
