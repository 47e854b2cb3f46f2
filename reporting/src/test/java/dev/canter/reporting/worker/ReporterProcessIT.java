package dev.canter.reporting.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.reporting.InstalledPrograms;
import dev.canter.reporting.RunState;
import dev.canter.reporting.RunStatus;
import dev.canter.reporting.files.RunFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
@DisabledOnOs(OS.WINDOWS)
class ReporterProcessIT {
    private static final String EXPORT = "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED";

    @TempDir
    Path folder;

    private final List<Process> children = new ArrayList<>();

    /** Trains up to the given update, and resumes from and saves a checkpoint after each if asked to. */
    static final class Trainer {
        public static void main(String[] args) throws IOException {
            TestRun run = new TestRun(Path.of(args[0]));
            Path checkpoint = run.folder.resolve("checkpoint");
            String state = Files.exists(checkpoint) ? Files.readString(checkpoint) : null;
            long done = state == null
                    ? 0
                    : RunFiles.JSON.readTree(state).get("updates").asLong();
            try (Reporter reporter = run.start(state)) {
                for (long update = done + 1; update <= Long.parseLong(args[1]); update++) {
                    TestRun.train(reporter, update, update, 1);
                    if (args.length < 3) continue;
                    Path draft = Files.writeString(run.folder.resolve("draft"), reporter.state());
                    Files.move(draft, checkpoint, StandardCopyOption.ATOMIC_MOVE);
                }
                reporter.finish(RunState.FINISHED);
            }
            System.out.print(run.console());
        }
    }

    /** Trains until the metrics hold it up, and prints the update that it reached and its checkpoint. */
    static final class BlockedTrainer {
        public static void main(String[] args) throws IOException {
            TestRun run = new TestRun(Path.of(args[0]));
            try (Reporter reporter = Reporter.start(run.options(false), null)) {
                long update = 1;
                try {
                    for (; update < 1_000_000; update++) TestRun.train(reporter, update, update, 1);
                } catch (UncheckedIOException full) {
                    System.out.print(update + " " + reporter.state());
                }
            }
        }
    }

    static final class Status {
        public static void main(String[] args) throws IOException {
            System.out.print(Reporter.statusOf(Path.of(args[0])).orElseThrow().state());
            System.out.print(", lacking " + Reporter.missingJvmOption().orElseThrow());
        }
    }

    @AfterEach
    void endChildren() {
        children.forEach(Process::destroyForcibly);
    }

    @Test
    @Tag("slow")
    void afterKillsAndResumesEveryUpdateIsWrittenExactlyOnce() throws Exception {
        TestRun run = new TestRun(folder);
        long reached = 0;
        for (int attempt = 0; attempt < 3; attempt++) {
            Process trainer = start(List.of(), EXPORT, Trainer.class.getName(), folder.toString(), "1000000", "save");
            long target = reached + 150;
            TestRun.await(
                    () -> Reporter.statusOf(folder).map(RunStatus::updates).orElse(0L) > target);
            assertThat(run.status()).extracting("state", "pid").containsExactly(RunState.RUNNING, trainer.pid());

            trainer.destroyForcibly().waitFor();

            assertThat(run.status().state()).isEqualTo(RunState.DIED);
            reached = run.status().updates();
        }
        long last = reached + 10;
        String said = outputOf(start(List.of(), EXPORT, Trainer.class.getName(), folder.toString(), "" + last));

        assertThat(said).contains("finished").doesNotContainIgnoringCase("warning");
        assertThat(run.updates()).isEqualTo(TestRun.oneTo(last));
        assertThat(run.curve("episodes")).map(point -> (long) point.value()).isEqualTo(TestRun.oneTo(last));
        assertThat(asTensorBoardShows("episodes")).isEqualTo(TestRun.oneTo(last));
    }

    private List<Long> asTensorBoardShows(String tag) throws IOException {
        Path python = InstalledPrograms.program("tensorboard", "python");
        Process reader = new ProcessBuilder(
                        python.toString(),
                        "src/test/resources/tensorboard/read_curve.py",
                        folder.resolve("tb").toString(),
                        tag)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        return reader.inputReader().lines().map(Long::valueOf).toList();
    }

    @Test
    void anotherProcessSeesALiveRunWithoutAnyJvmOption() throws Exception {
        TestRun run = new TestRun(folder);
        try (Reporter _ = run.start(null)) {
            assertThat(run.status().state())
                    .as("reading here must not drop the lock")
                    .isEqualTo(RunState.RUNNING);

            assertThat(outputOf(start(List.of(), Status.class.getName(), folder.toString())))
                    .isEqualTo("running, lacking --add-exports java.base/jdk.internal.misc=ALL-UNNAMED");
        }
    }

    @Test
    @Tag("slow")
    void filesThatCannotGrowAreReportedOnceAndStayValid() throws Exception {
        Process trainer = start(fileSizeLimit(600), EXPORT, Trainer.class.getName(), folder.toString(), "5000");

        assertThat(outputOf(trainer))
                .contains("step 50000", "finished")
                .containsOnlyOnce("Cannot write " + folder.resolve("metrics.jsonl"));
        assertThat(new TestRun(folder).updates()).hasSizeLessThan(5000).isSorted();
    }

    @Test
    @Tag("slow")
    void rowsThatFoundNoRoomAreWrittenByTheResume() throws Exception {
        String[] saved = outputOf(start(fileSizeLimit(600), EXPORT, BlockedTrainer.class.getName(), folder.toString()))
                .split(" ", 2);
        long reached = Long.parseLong(saved[0]);
        TestRun run = new TestRun(folder);
        assertThat(run.updates()).hasSizeLessThan((int) reached);

        Reporter.start(run.options(false), saved[1]).close();

        assertThat(run.updates()).isEqualTo(TestRun.oneTo(reached));
    }

    @Test
    void sharedMemoryThatCannotBeReservedIsRefusedAtTheStart() throws Exception {
        Process trainer = start(fileSizeLimit(100), EXPORT, Trainer.class.getName(), folder.toString(), "1");

        assertThat(outputOf(trainer)).contains("Cannot reserve", folder.toString());
        assertThat(folder).isDirectoryNotContaining("glob:**.status*");
    }

    private static List<String> fileSizeLimit(int blocks) {
        return List.of("sh", "-c", "ulimit -f " + blocks + " && exec \"$@\"", "sh");
    }

    private Process start(List<String> wrapper, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(wrapper);
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path")));
        command.addAll(List.of(arguments));
        children.add(new ProcessBuilder(command).redirectErrorStream(true).start());
        return children.getLast();
    }

    private static String outputOf(Process process) throws IOException {
        return new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }
}
