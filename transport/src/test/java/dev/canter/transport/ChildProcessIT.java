package dev.canter.transport;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ChildProcessIT {
    private static final int LONGER_THAN_A_RING = 1 << 20;

    @TempDir
    private Path folder;

    /** Sends each message back. */
    public static void main(String[] arguments) throws IOException {
        SharedChannel channel = ChildProcess.connectToParent(arguments[0]);
        while (true) {
            byte[] message = channel.take();
            while (!channel.offer(message)) Thread.yield();
        }
    }

    private ChildProcess echo() throws IOException {
        return ChildProcess.start(
                new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED",
                        "--enable-native-access=ALL-UNNAMED",
                        "--class-path=" + System.getProperty("java.class.path"),
                        ChildProcessIT.class.getName()),
                folder,
                0,
                _ -> {});
    }

    @Test
    void aChildKilledHalfwayThroughAMessageLeavesNoneAndHarmsNoOther() throws IOException {
        byte[] message = new byte[LONGER_THAN_A_RING];
        new Random(1).nextBytes(message);
        try (ChildProcess victim = echo()) {
            while (!victim.channel().offer(message)) Thread.yield();
            while (victim.channel().offerCount() == 0) victim.channel().awaitOffer(0);
            ProcessHandle process =
                    ProcessHandle.current().children().findFirst().orElseThrow();
            try (ChildProcess other = echo()) {
                process.destroyForcibly();
                assertThat(victim.awaitExit(Duration.ofMinutes(1))).isTrue();

                assertThat(victim.channel().poll()).isNull();
                while (!other.channel().offer(message)) Thread.yield();
                assertThat(other.channel().take()).isEqualTo(message);
            }
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void abandonedFilesAreSweptAndThoseInUseAreNot() throws IOException {
        Path abandoned = SharedFiles.newPath(folder);
        Path inUse = SharedFiles.newPath(folder);
        Path unrelated = Files.writeString(folder.resolve("notes"), "keep");
        MappedFile.createPrivate(abandoned, 64).close();
        try (var _ = MappedFile.createPrivate(inUse, 64)) {
            echo().close();

            assertThat(folder.toFile().listFiles()).containsExactlyInAnyOrder(inUse.toFile(), unrelated.toFile());
        }
    }

    @Test
    void messagesArriveWithoutAFutex() throws IOException {
        try (MappedFile file = MappedFile.createPrivate(folder.resolve("naps"), SharedChannel.bytesFor(0))) {
            var parent = new SharedChannel(file, true, false);
            var child = new SharedChannel(file, false, false);
            parent.awaitOffer(parent.offerCount()); // silence ends a wait too
            var echoed = CompletableFuture.runAsync(() -> {
                for (int i = 0; i < 100; i++) child.offer(child.take());
            });
            for (byte i = 0; i < 100; i++) {
                parent.offer(new byte[] {i});
                assertThat(parent.take()).containsExactly(i);
            }
            echoed.join();
        }
    }
}
