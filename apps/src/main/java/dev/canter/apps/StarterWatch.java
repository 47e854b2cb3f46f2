package dev.canter.apps;

import dev.canter.transport.ranks.LocalRanks;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/**
 * Under {@code java -jar}, halts this JVM when the starter, the JVM that the user started, is killed. It polls the
 * parent's process id, because standard input is the user's and cannot serve as a pipe from the starter.
 */
final class StarterWatch {
    private static final long POLL_NANOS = 50_000_000;
    private static final int KILLED = 137;

    private StarterWatch() {}

    static void start() {
        // The ranks that this JVM starts inherit the property, but their parent is rank 0.
        Long starter = Long.getLong("canter.starter");
        if (starter == null || LocalRanks.wasStarted()) return;
        Thread.ofPlatform().name("canter-starter-watch").daemon().start(() -> {
            while (ProcessHandle.current().parent().map(ProcessHandle::pid).equals(Optional.of(starter))) {
                LockSupport.parkNanos(POLL_NANOS);
            }
            Runtime.getRuntime().halt(KILLED);
        });
    }
}
