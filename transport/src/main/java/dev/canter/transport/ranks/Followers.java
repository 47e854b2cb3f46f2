package dev.canter.transport.ranks;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The processes that rank 0 has started. Their standard input is a lifeline, which ends when rank 0 does. */
final class Followers {
    static final String RANK = "CANTER_LOCAL_RANK";
    static final String SIZE = "CANTER_LOCAL_SIZE";
    static final String MEMORY = "CANTER_LOCAL_MEMORY";
    static final int WITH_FUTEX = 1;

    /** How long a follower has to end by itself once rank 0 has left or died. */
    static final Duration GRACE = Duration.ofSeconds(5);

    private final List<Process> processes = new ArrayList<>();

    void start(int size, ProcessBuilder command, Path memory) throws IOException {
        ProcessBuilder own = new ProcessBuilder(command.command())
                .directory(command.directory())
                .redirectOutput(ProcessBuilder.Redirect.INHERIT)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        Map<String, String> environment = own.environment();
        environment.keySet().retainAll(command.environment().keySet());
        // Left alone, a variable keeps bytes that are no text in this locale.
        command.environment().forEach((name, value) -> {
            if (!value.equals(environment.get(name))) environment.put(name, value);
        });
        environment.put(SIZE, Integer.toString(size));
        environment.put(MEMORY, memory.toString());
        for (int rank = 1; rank < size; rank++) {
            environment.put(RANK, Integer.toString(rank));
            processes.add(own.start());
        }
    }

    /** Tells them that the memory is ready, and has {@code watch} hear of each one's end. */
    void invite(HeartbeatThread watch, boolean futex) {
        for (int i = 0; i < processes.size(); i++) {
            int rank = i + 1;
            Process process = processes.get(i);
            var _ = process.onExit().thenRun(() -> watch.reportEnd(RankFailures.ended(rank, process.exitValue())));
            try {
                process.getOutputStream().write(futex ? WITH_FUTEX : 0);
                process.getOutputStream().flush();
            } catch (IOException alreadyDead) {
                kill(process);
            }
        }
    }

    /** Gives them a moment to end by themselves, except for one that is known not to answer. */
    void dismiss(@Nullable RankFailure failure) {
        if (failure != null && failure.rank() > 0) {
            switch (failure.kind()) {
                case ABSENT, SILENT, STUCK -> kill(processes.get(failure.rank() - 1));
                case GONE, ABORTED, OUT_OF_STEP -> {}
            }
        }
        if (!awaitEnd()) killAll();
    }

    void killAll() {
        processes.forEach(Followers::kill);
        awaitEnd();
    }

    private boolean awaitEnd() {
        var exits = processes.stream().map(Process::onExit).toArray(CompletableFuture<?>[]::new);
        return TimedWait.await(CompletableFuture.allOf(exits), GRACE);
    }

    private static void kill(Process process) {
        if (!process.isAlive()) return;
        List<ProcessHandle> descendants = process.descendants().toList();
        process.toHandle().destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
    }
}
