package dev.canter.transport;

import dev.canter.transport.waiting.Futex;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/**
 * The standard input of a child process that shares memory with its parent: a worker process or a local rank. The
 * parent writes one byte to it when the shared file is ready, and then keeps it open. The operating system closes it
 * when the parent ends, however that happens, and so the child learns that it must end too.
 */
public final class Lifeline {
    // The byte says how to wait. Both sides must wait alike, since only a futex call wakes a futex sleeper.
    private static final int WITHOUT_FUTEX = 0;
    private static final int WITH_FUTEX = 1;

    private final InputStream pipe;
    private final boolean useFutex;

    private Lifeline(InputStream pipe, boolean useFutex) {
        this.pipe = pipe;
        this.useFutex = useFutex;
    }

    /** In the parent: tells {@code child} that the shared file is ready. */
    public static void signalReady(Process child) {
        try {
            child.getOutputStream().write(Futex.isAvailable() ? WITH_FUTEX : WITHOUT_FUTEX);
            child.getOutputStream().flush();
        } catch (IOException alreadyDead) {
            killWithDescendants(child); // the parent notices this as it does any other death of the child
        }
    }

    /** In the parent: kills {@code child} and all processes that it has started. Its output can still be read. */
    public static void killWithDescendants(Process child) {
        if (!child.isAlive()) return;
        List<ProcessHandle> descendants = child.descendants().toList();
        child.toHandle().destroyForcibly(); // Process.destroyForcibly would also close the output
        descendants.forEach(ProcessHandle::destroyForcibly);
    }

    /**
     * In the child: waits until the shared file is ready. Replaces {@code System.in} with an empty stream, so that no
     * other code reads the pipe.
     *
     * @return empty if the parent has ended first
     */
    public static Optional<Lifeline> awaitReady() throws IOException {
        InputStream pipe = System.in;
        System.setIn(InputStream.nullInputStream());
        int signal = pipe.read();
        return signal < 0 ? Optional.empty() : Optional.of(new Lifeline(pipe, signal == WITH_FUTEX));
    }

    /** Whether the parent waits on futexes, and the child must therefore do so too. */
    public boolean useFutex() {
        return useFutex;
    }

    /** Starts a thread that waits for the parent to end, runs {@code cleanUp}, and halts this JVM with status 1. */
    public void haltWithParent(Runnable cleanUp) {
        Thread.ofPlatform().name("canter-lifeline").daemon().start(() -> {
            try {
                pipe.transferTo(OutputStream.nullOutputStream());
            } catch (IOException e) {
                System.err.println("The pipe from the parent broke: " + e.getMessage());
            }
            try {
                cleanUp.run();
            } finally {
                Runtime.getRuntime().halt(1);
            }
        });
    }
}
