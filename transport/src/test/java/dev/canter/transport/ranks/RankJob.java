package dev.canter.transport.ranks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Three {@link ScriptedRank} processes. Closing the job kills those that are left. */
final class RankJob implements AutoCloseable {
    static final int SIZE = 3;

    private final Path folder;
    private final Process launcher;
    private final Map<Integer, ProcessHandle> ranks = new HashMap<>();

    RankJob(List<String> prefix, ScriptedRank.Scenario scenario, Path folder) throws IOException {
        this.folder = folder;
        Files.createDirectories(shared());
        List<String> command = new ArrayList<>(prefix);
        command.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-XX:ErrorFile=" + folder.resolve("crash-%p"),
                "--enable-native-access=ALL-UNNAMED",
                "--class-path=" + System.getProperty("java.class.path"),
                ScriptedRank.class.getName(),
                scenario.name(),
                folder.toString(),
                Integer.toString(SIZE)));
        launcher = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output").toFile())
                .start();
    }

    Path shared() {
        return folder.resolve("shared");
    }

    /** Waits for a rank's first line that starts with one of the words. */
    String awaitLine(int rank, String... starts) throws IOException {
        Path file = folder.resolve("rank" + rank);
        for (long start = System.nanoTime();
                System.nanoTime() - start < ScriptedRank.LONG.toNanos();
                TimedWait.park(20_000_000)) {
            if (!Files.exists(file)) continue;
            String text = Files.readString(file);
            for (String line :
                    text.substring(0, text.lastIndexOf('\n') + 1).lines().toList()) {
                if (Arrays.stream(starts).anyMatch(line::startsWith)) return line;
            }
        }
        throw new AssertionError("Rank " + rank + " never said " + Arrays.toString(starts) + ":\n" + output());
    }

    String outcome(int rank) throws IOException {
        return awaitLine(rank, "done", "lost");
    }

    String output() throws IOException {
        return Files.readString(folder.resolve("output"));
    }

    void awaitReady() throws IOException {
        for (int rank = 0; rank < SIZE; rank++) {
            awaitLine(rank, "ready");
            process(rank);
        }
    }

    ProcessHandle process(int rank) throws IOException {
        long pid = Long.parseLong(awaitLine(rank, "pid ").substring("pid ".length()));
        return ranks.computeIfAbsent(rank, _ -> ProcessHandle.of(pid).orElseThrow());
    }

    void signal(String signal, int... targets) throws IOException {
        var command = new StringBuilder("kill -" + signal);
        for (int rank : targets) command.append(' ').append(process(rank).pid());
        assertThat(new ProcessBuilder("sh", "-c", command.toString())
                        .start()
                        .onExit()
                        .join()
                        .exitValue())
                .isZero();
    }

    void stop() throws IOException {
        Files.createFile(folder.resolve("stop"));
    }

    int exitStatus() {
        assertThat(TimedWait.await(launcher.onExit(), ScriptedRank.LONG))
                .as("the job ends")
                .isTrue();
        return launcher.exitValue();
    }

    /** {@code mpirun} gets the time to remove its own files. */
    @Override
    public void close() {
        launcher.descendants().forEach(ProcessHandle::destroyForcibly);
        ranks.values().forEach(ProcessHandle::destroyForcibly);
        if (!TimedWait.await(launcher.onExit(), Duration.ofSeconds(5))) launcher.destroyForcibly();
    }
}
