package dev.canter.transport;

import dev.canter.transport.waiting.Futex;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A process that shares a {@link Channel} with this one. It must call {@link Parent#connect} with its last argument,
 * and then ends when this process does, however that happens.
 */
public final class Child implements AutoCloseable {
    private static final Duration LAST_WORDS = Duration.ofMillis(500);

    private final Process process;
    private final Path path;
    private final MappedFile file;
    private final Channel channel;
    private final OutputLog output;
    private final Thread drainer;

    private Child(Process process, Path path, MappedFile file, @Nullable Consumer<byte[]> log) {
        this.process = process;
        this.path = path;
        this.file = file;
        channel = new Channel(file, true, Futex.isAvailable());
        output = new OutputLog(log);
        drainer = Thread.ofPlatform()
                .name("canter-output-" + process.pid())
                .daemon()
                .start(() -> output.drain(process.getInputStream()));
    }

    /**
     * Starts a command, with one more argument.
     *
     * @param folder where the shared memory is reserved
     * @param log receives its output in whole lines, if that is to be kept
     */
    public static Child start(ProcessBuilder command, Path folder, long dataBytes, @Nullable Consumer<byte[]> log)
            throws IOException {
        boolean interrupted = Thread.interrupted(); // which would close the file's channel
        try {
            SharedFiles.sweep(folder);
            Path path = SharedFiles.newName(folder);
            command.command().add(path.toString());
            // The child comes first, so that there is always someone to remove the file if this process is killed.
            Process process = command.redirectErrorStream(true).start();
            try {
                var child = new Child(process, path, MappedFile.createPrivate(path, Channel.bytesFor(dataBytes)), log);
                child.invite();
                return child;
            } catch (IOException e) {
                process.destroyForcibly();
                throw e;
            }
        } finally {
            if (interrupted) Thread.currentThread().interrupt();
        }
    }

    private void invite() {
        try {
            process.getOutputStream().write(Futex.isAvailable() ? Parent.WITH_FUTEX : Parent.WITHOUT_FUTEX);
            process.getOutputStream().flush();
        } catch (IOException alreadyDead) {
            kill(); // the owner learns of it as of any other death
        }
    }

    public Channel channel() {
        return channel;
    }

    /** Whether it got as far as {@link Parent#connect}. Ask before closing. */
    public boolean hasConnected() {
        return !Files.exists(path);
    }

    public long pid() {
        return process.pid();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    /** Waits for the process to end by itself, and tells whether it has. An interrupt is kept for the caller. */
    public boolean awaitExit(Duration patience) {
        boolean interrupted = Thread.interrupted();
        try {
            return process.waitFor(patience) && drainer.join(LAST_WORDS);
        } catch (InterruptedException e) {
            interrupted = true;
            return false;
        } finally {
            if (interrupted) Thread.currentThread().interrupt();
        }
    }

    /** Of a process that has ended; 128 + n if signal n killed it. */
    public int exitStatus() {
        return process.exitValue();
    }

    /** The end of what it has printed. */
    public String lastOutput() {
        return output.tail();
    }

    private void kill() {
        if (!process.isAlive()) return;
        List<ProcessHandle> descendants = process.descendants().toList();
        process.toHandle().destroyForcibly(); // unlike the Process, the handle leaves the output to be read
        descendants.forEach(ProcessHandle::destroyForcibly);
    }

    /** Kills the process and those that it started, and frees the memory. Closing twice is harmless. */
    @Override
    public void close() {
        kill();
        awaitExit(Duration.ofSeconds(5));
        SharedFiles.remove(path);
        try {
            file.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
