package dev.canter.trainer.workers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.env.Outcome;
import dev.canter.env.TrainingState;
import dev.canter.trainer.spi.ShardWorker;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Semaphore;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ProcessWorkerIT {
    @TempDir
    private Path folder;

    @AfterEach
    void noProcessIsLeft() {
        assertThat(WorkerFixture.processes()).isEmpty();
    }

    @Test
    void aProcessShowsAllThatAThreadDoes() {
        assertThat(trace("process"))
                .isEqualTo(trace("thread"))
                .asString()
                .contains("TERMINATED", "TRUNCATED", "DROPPED");
    }

    private List<Object> trace(String isolation) {
        List<Object> trace = new ArrayList<>();
        try (Workers workers = WorkerFixture.start(
                folder,
                "env.isolation=" + isolation,
                "num_environments=5",
                "env.on_error=reset",
                "env.faults=[step:9:nan]",
                "env.stagger_starts=true",
                "env.state_bytes=100000")) {
            ShardWorker shard = workers.shards().getFirst();
            TrainingState start = shard.exportState();
            Random random = new Random(1);
            for (int step = 0; step < 40; step++) {
                for (int row = 0; row < shard.rows(); row++) {
                    shard.actions().continuous()[row] = random.nextFloat(-1, 1);
                    shard.actions().discrete()[row] = random.nextInt(2);
                }
                shard.submit();
                while (!shard.poll()) Thread.yield();
                if (step % 8 == 0) trace.add(shard.exportState());
                if (step % 7 == 0) shard.resetToEpisode(3, step);
                if (step == 30) shard.importState(start);
                trace.add(WorkerFixture.shown(shard));
                trace.add(shard.timings().get("reset_done_count"));
            }
            trace.add(shard.diagnostics());
        }
        return trace;
    }

    @Test
    @Tag("slow")
    void theListenerIsCalledOnceForEachStepEvenIfTheWorkerHangsOrDies() throws InterruptedException {
        var finished = new Semaphore(0);
        List<Integer> dropped = new ArrayList<>();
        try (Workers workers = WorkerFixture.start(
                folder,
                "env.faults=[step:3:halt, step:100:hang]",
                "env.once=" + folder,
                "env.max_restarts=2",
                "env.step_timeout=2")) {
            ShardWorker shard = workers.shards().getFirst();
            shard.onFinish(finished::release);
            for (int step = 0; step < 200; step++) {
                shard.submit();
                if (step % 9 == 1) shard.await();
                finished.acquire();
                assertThat(shard.poll()).isTrue();
                if (step % 50 == 0) shard.exportState();
                if (shard.await().outcome(0) == Outcome.DROPPED) dropped.add(step);
            }
        }
        assertThat(dropped).containsExactly(3, 104);
        assertThat(finished.availablePermits()).isZero();
    }

    @Test
    @Tag("slow")
    void aFloodOfOutputIsDrainedAndItsEndIsKept() {
        try (Workers workers = WorkerFixture.start(folder, "env.print_bytes=1000000", "env.workers=2")) {
            for (int step = 0; step < 20; step++) workers.shards().forEach(WorkerFixture::step);
        }

        assertThat(folder.toFile().listFiles()).hasSize(4).allMatch(file -> file.length() <= 1 << 20);
        assertThat(folder.resolve("worker-1.log"))
                .content()
                .endsWith(" row 1\n")
                .doesNotContain("row 0");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    @Tag("slow")
    void aWorkerHasItsLimitsAndUnlinkedSharedMemoryAndSleepsWhileIdle() throws Exception {
        try (Workers workers = WorkerFixture.start(
                null,
                "env.worker_heap_mb=48",
                "env.worker_threads=3",
                "env.worker_java_options=[-Dcolour=red]",
                "env.shared_memory_folder=" + folder)) {
            Path process =
                    Path.of("/proc/" + WorkerFixture.processes().getFirst().pid());
            assertThat(process.resolve("cmdline"))
                    .content()
                    .contains("-Xmx48m", "-XX:ActiveProcessorCount=3", "-Dcolour=red");
            assertThat(Files.readString(process.resolve("environ"), StandardCharsets.ISO_8859_1))
                    .contains("OMP_NUM_THREADS=3");
            assertThat(process.resolve("maps"))
                    .content()
                    .containsPattern(Pattern.quote(folder.toString()) + ".*\\(deleted\\)");
            assertThat(folder).isEmptyDirectory();
            assertThat(Files.getPosixFilePermissions(sharedFile()))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));

            for (int step = 0; step < 100; step++) {
                WorkerFixture.step(workers.shards().getFirst());
            }
            // A spinning thread is always runnable, however loaded the machine is.
            for (int asleep = 0; asleep < 20; Thread.sleep(5)) asleep = isAsleep(process) ? asleep + 1 : 0;
        }
    }

    private Path sharedFile() throws IOException {
        for (File descriptor : new File("/proc/self/fd").listFiles()) {
            if (descriptor.exists()
                    && Files.readSymbolicLink(descriptor.toPath()).startsWith(folder)) {
                return descriptor.toPath();
            }
        }
        throw new AssertionError("no file is open in " + folder);
    }

    private static boolean isAsleep(Path process) throws IOException {
        for (File thread : process.resolve("task").toFile().listFiles()) {
            if (Files.readString(thread.toPath().resolve("stat")).contains("(java) R")) return false;
        }
        return true;
    }
}
