package dev.canter.transport.ranks;

import dev.canter.transport.Lifeline;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The processes of ranks 1 and up, which rank 0 starts and ends for {@link LocalRanks}. */
final class FollowerProcesses {
    // The environment variables that tell a follower its rank, the size of the group and the path of the shared file.
    static final String RANK_VARIABLE = "CANTER_LOCAL_RANK";
    static final String SIZE_VARIABLE = "CANTER_LOCAL_SIZE";
    static final String MEMORY_VARIABLE = "CANTER_LOCAL_MEMORY";

    /** How long a follower has to end by itself once rank 0 has left the group or died. */
    static final Duration GRACE_PERIOD = Duration.ofSeconds(5);

    private final List<Process> processes = new ArrayList<>();

    /** Starts {@code size - 1} copies of {@code command}, which is left unchanged. */
    void start(int size, ProcessBuilder command, Path sharedFile) throws IOException {
        ProcessBuilder copy = new ProcessBuilder(command.command())
                .directory(command.directory())
                .redirectOutput(ProcessBuilder.Redirect.INHERIT)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        Map<String, String> environment = copy.environment();
        environment.keySet().retainAll(command.environment().keySet());
        // Only changed variables are set again, since that would corrupt bytes that are not text in this locale.
        command.environment().forEach((name, value) -> {
            if (!value.equals(environment.get(name))) environment.put(name, value);
        });
        environment.put(SIZE_VARIABLE, Integer.toString(size));
        environment.put(MEMORY_VARIABLE, sharedFile.toString());
        for (int rank = 1; rank < size; rank++) {
            environment.put(RANK_VARIABLE, Integer.toString(rank));
            processes.add(copy.start());
        }
    }

    /** Tells the followers that the shared file is ready. From now on, each exit is reported to {@code heartbeats}. */
    void signalReady(HeartbeatThread heartbeats) {
        for (int i = 0; i < processes.size(); i++) {
            int rank = i + 1;
            Process process = processes.get(i);
            var _ = process.onExit()
                    .thenRun(() -> heartbeats.reportExit(RankFailures.exited(rank, process.exitValue())));
            Lifeline.signalReady(process);
        }
    }

    /** Kills the followers that outlast the grace period. One that {@code failure} shows to hang is killed at once. */
    void stop(@Nullable RankFailure failure) {
        if (failure != null && failure.rank() > 0) {
            switch (failure.kind()) {
                case ABSENT, SILENT, STUCK -> Lifeline.killWithDescendants(processes.get(failure.rank() - 1));
                case GONE, ABORTED, OUT_OF_STEP -> {}
            }
        }
        if (!awaitExits()) killAll();
    }

    void killAll() {
        processes.forEach(Lifeline::killWithDescendants);
        awaitExits();
    }

    private boolean awaitExits() {
        var exits = processes.stream().map(Process::onExit).toArray(CompletableFuture<?>[]::new);
        return TimedWait.await(CompletableFuture.allOf(exits), GRACE_PERIOD);
    }
}
