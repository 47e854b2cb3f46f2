package dev.canter.reporting.wandb;

import com.google.protobuf.ByteString;
import java.io.Closeable;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A running {@code wandb-core}, which writes a run's file, and the socket to it. It exits if this process dies. */
final class WandbCore implements Closeable {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final Pattern ADDRESS = Pattern.compile("(?ms)^unix=([^\\n]+)$.*^EOF");

    private final Process process;
    private final SocketChannel socket;
    private final Path log;

    private WandbCore(Process process, SocketChannel socket, Path log) {
        this.process = process;
        this.socket = socket;
        this.log = log;
    }

    static WandbCore start(Path core, Path logs) throws IOException {
        Path address = logs.resolve("address.txt");
        Path log = logs.resolve("core.log");
        String self = Long.toString(ProcessHandle.current().pid());
        var builder = WandbProcesses.builder(
                log, core.toString(), "--no-observability", "--port-filename", address.toString(), "--pid", self);
        builder.environment().put("WANDB_CACHE_DIR", logs.toString());
        Process process = builder.start();
        try {
            return new WandbCore(process, SocketChannel.open(awaitAddress(process, address, log)), log);
        } catch (IOException e) {
            process.destroyForcibly();
            throw e;
        }
    }

    private static UnixDomainSocketAddress awaitAddress(Process process, Path file, Path log) throws IOException {
        for (long start = System.nanoTime(); System.nanoTime() - start < TIMEOUT.toNanos(); ) {
            if (WandbProcesses.awaitExit(process, Duration.ofMillis(10))) break;
            Matcher address = ADDRESS.matcher(Files.exists(file) ? Files.readString(file) : "");
            if (address.find()) return UnixDomainSocketAddress.of(address.group(1));
        }
        throw new IOException("wandb-core did not start; see " + log);
    }

    void send(ByteString request) throws IOException {
        byte[] bytes = request.toByteArray();
        ByteBuffer frame = ByteBuffer.allocate(1 + Integer.BYTES + bytes.length).order(ByteOrder.LITTLE_ENDIAN);
        frame.put((byte) 'W').putInt(bytes.length).put(bytes).flip();
        try {
            while (frame.hasRemaining()) socket.write(frame);
        } catch (IOException e) {
            throw new IOException("wandb-core has ended; see " + log, e);
        }
    }

    /** Waits for the process to exit, which a teardown request must have asked it to do. */
    @Override
    public void close() throws IOException {
        try (socket) {
            if (!WandbProcesses.awaitExit(process, TIMEOUT)) {
                throw new IOException("wandb-core did not finish; see " + log);
            }
        } finally {
            process.destroyForcibly();
        }
    }
}
