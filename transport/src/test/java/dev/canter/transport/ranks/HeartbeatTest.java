package dev.canter.transport.ranks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HeartbeatTest {
    private static final Duration LONG = Duration.ofMinutes(1);
    private static final Deadlines LONG_DEADLINES = new Deadlines(LONG, LONG, LONG);

    @TempDir
    private Path folder;

    private static RankPlacement placement(int rank, int size) {
        return new RankPlacement(rank, size, 1, 1, "the test", "attempt");
    }

    @ParameterizedTest
    @EnabledOnOs(OS.LINUX)
    @CsvSource({"libmissing.so.40, cannot open shared object file", "libm.so.6, libm.so.6 is not Open MPI"})
    void aRankWithoutOpenMpiSaysWhatToInstallAndTellsTheOthers(String library, String cause) {
        assertThatThrownBy(() -> MpiRanks.join(placement(1, 2), folder, LONG_DEADLINES, library))
                .isInstanceOf(LaunchException.class)
                .hasMessageContainingAll(cause, "Install Open MPI", "CANTER_MPI_LIBRARY");
        assertThat(FileHeartbeatStore.open(folder, placement(0, 2)).firstFailure())
                .hasMessageContainingAll("Rank 1 failed", cause);
    }

    @Test
    void aFolderThatCannotBeWrittenIsNamed() throws IOException {
        Path file = Files.createFile(folder.resolve("file"));
        assertThatThrownBy(() -> MpiRanks.join(placement(0, 2), file, LONG_DEADLINES))
                .isInstanceOf(LaunchException.class)
                .hasMessageContaining("cannot write its heartbeat in " + file);
    }

    @Test
    void theFirstRecordedFailureIsKept() {
        FileHeartbeatStore.open(folder, placement(1, 3)).recordFailure(RankFailures.left(2));
        assertThat(FileHeartbeatStore.open(folder, placement(0, 3))
                        .recordFailure(RankFailures.left(1))
                        .rank())
                .isEqualTo(2);
    }

    @Test
    void aHalfWrittenHeartbeatIsIgnoredAndARemovedFolderIsRecreated() throws IOException {
        FileHeartbeatStore store = FileHeartbeatStore.open(folder, placement(1, 2));
        Files.write(folder.resolve("attempt/rank-1"), new byte[] {9}, StandardOpenOption.WRITE);
        assertThat(store.heartbeatOf(1)).isNull();

        Path unrelated =
                Files.createFile(Files.createDirectory(folder.resolve("notes")).resolve("keep"));
        FileHeartbeatStore.open(folder, new RankPlacement(0, 1, 1, 1, "the test", "other"));
        assertThat(folder.resolve("attempt")).doesNotExist();
        assertThat(unrelated).exists();
        store.publish(new HeartbeatStore.Heartbeat(1, 5, false));
        store.publish(new HeartbeatStore.Heartbeat(2, 5, false));
        assertThat(store.heartbeatOf(1)).isEqualTo(new HeartbeatStore.Heartbeat(2, 5, false));
    }

    @Test
    void ranksThatDoNotWatchAMissingRankLearnOfItAndAllMissingRanksAreListed() {
        var deadlines = new Deadlines(Duration.ofMillis(300), LONG, LONG);
        List<FileHeartbeatStore> stores = IntStream.range(0, 8)
                .mapToObj(rank -> FileHeartbeatStore.open(folder, placement(rank, 12)))
                .toList();
        List<HeartbeatThread> threads = IntStream.range(0, 8)
                .mapToObj(rank -> HeartbeatThread.start(rank, 12, stores.get(rank), deadlines))
                .toList();
        try {
            for (HeartbeatThread thread : threads) {
                var heard = new CompletableFuture<RankFailure>();
                thread.onFailure(heard::complete);
                assertThat(heard.join())
                        .hasMessageStartingWith("Rank 8 did not join")
                        .hasMessageContainingAll("Also missing: 9, 10, 11.", "share the folder " + folder);
            }
        } finally {
            threads.forEach(HeartbeatThread::stop);
        }
    }

    @Test
    void aCallThatAllAreInButThatNeverEndsBlamesTheNetwork() {
        FileHeartbeatStore other = FileHeartbeatStore.open(folder, placement(1, 2));
        var progress = new CallProgress();
        progress.begin();
        var monitor = new HeartbeatMonitor(0, 2, FileHeartbeatStore.open(folder, placement(0, 2)), progress);
        RankFailure failure = null;
        for (int minute = 0; minute <= 3; minute++) {
            assertThat(failure).isNull();
            other.publish(new HeartbeatStore.Heartbeat(minute, 1, false));
            failure = monitor.findFailure(Duration.ofMinutes(minute), LONG_DEADLINES);
        }
        assertThat(failure).hasMessageContainingAll("start deadline of 60 s", "Check the network");
    }
}
