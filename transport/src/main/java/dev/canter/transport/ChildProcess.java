package dev.canter.transport;

import dev.canter.transport.waiting.Futex;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * A process that shares a {@link SharedChannel} with this one, such as an environment's worker process. The child must
 * pass its last argument to {@link #connectToParent}. From then on it ends when this process does, however that
 * happens.
 */
public final class ChildProcess implements AutoCloseable {
    /** How long to wait for the rest of the output of a process that has ended. */
    private static final Duration OUTPUT_TIMEOUT = Duration.ofMillis(500);

    private static final Duration KILL_TIMEOUT = Duration.ofSeconds(5);

    private final Process process;
    private final Path path;
    private final MappedFile file;
    private final SharedChannel channel;
    private final OutputDrainer output;
    private final Thread outputThread;

    private ChildProcess(Process process, Path path, MappedFile file, Consumer<byte[]> log) {
        this.process = process;
        this.path = path;
        this.file = file;
        channel = new SharedChannel(file, true, Futex.isAvailable());
        output = new OutputDrainer(log);
        outputThread = Thread.ofPlatform()
                .name("canter-output-" + process.pid())
                .daemon()
                .start(() -> output.drain(process.getInputStream()));
    }

    /**
     * Starts {@code command}, with the path of the shared file added as its last argument.
     *
     * @param folder where the shared file is created
     * @param dataBytes the size of the channel's area for bulk data
     * @param log receives the child's standard output and standard error, in whole lines
     */
    public static ChildProcess start(ProcessBuilder command, Path folder, long dataBytes, Consumer<byte[]> log)
            throws IOException {
        Path path = SharedFiles.newPath(folder);
        command.command().add(path.toString());
        // The child is started before the file is created, so that it can remove the file if this process is killed.
        Process process = command.redirectErrorStream(true).start();
        try {
            var child =
                    new ChildProcess(process, path, SharedFiles.create(path, SharedChannel.bytesFor(dataBytes)), log);
            Lifeline.signalReady(process);
            return child;
        } catch (IOException e) {
            process.destroyForcibly();
            throw e;
        }
    }

    /**
     * In the child: maps the shared file and unlinks it. When the parent ends, the child kills the processes that it
     * has started and halts, whatever its other threads are doing. This takes over standard input.
     */
    public static SharedChannel connectToParent(String lastArgument) throws IOException {
        Path path = Path.of(lastArgument);
        try {
            Lifeline lifeline = Lifeline.awaitReady().orElseThrow(() -> new EOFException("The parent has ended"));
            lifeline.haltWithParent(() -> {
                SharedFiles.deleteQuietly(path);
                ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
            });
            return new SharedChannel(MappedFile.open(path), false, lifeline.useFutex());
        } finally {
            SharedFiles.deleteQuietly(path);
        }
    }

    public SharedChannel channel() {
        return channel;
    }

    /** Whether the child has called {@link #connectToParent}. The answer is valid only before {@link #close}. */
    public boolean hasConnected() {
        return !Files.exists(path);
    }

    public long pid() {
        return process.pid();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    /** Waits for the process to end, and returns whether it did in time. Preserves the thread's interrupt status. */
    public boolean awaitExit(Duration timeout) {
        boolean interrupted = Thread.interrupted();
        try {
            return process.waitFor(timeout) && outputThread.join(OUTPUT_TIMEOUT);
        } catch (InterruptedException e) {
            interrupted = true;
            return false;
        } finally {
            if (interrupted) Thread.currentThread().interrupt();
        }
    }

    /** The exit status of a process that has ended: 128 + n if signal n killed it. */
    public int exitStatus() {
        return process.exitValue();
    }

    /** The last lines that the process has printed. */
    public String lastOutput() {
        return output.tail();
    }

    /** Kills the process and those that it has started, and unmaps the memory. Closing twice is harmless. */
    @Override
    public void close() {
        Lifeline.killWithDescendants(process);
        awaitExit(KILL_TIMEOUT);
        SharedFiles.deleteQuietly(path);
        SharedFiles.unmap(file);
    }
}
