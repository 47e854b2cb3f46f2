package dev.canter.transport.ranks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class LocalRanksIT extends EngineContract {
    @Override
    List<String> launcher() {
        return List.of();
    }

    @Test
    void aKilledFollowerIsNamedToRanksThatAreInNoCall() throws IOException {
        try (RankJob job = start(ScriptedRank.Scenario.IDLE)) {
            job.awaitReady();
            job.signal("KILL", 2);
            assertAllLog(job, "lost GONE 2: Rank 2 is gone: its process was ended by signal 9", 0, 1);
            assertThat(job.exitStatus()).isEqualTo(1);
            assertThat(job.shared()).isEmptyDirectory();
        }
    }

    @Test
    void aKilledLeaderIsNamedAndRanksHoldNoSocket() throws IOException {
        try (RankJob job = start(ScriptedRank.Scenario.SUMMING)) {
            job.awaitReady();
            for (int rank = 0; rank < RankJob.SIZE; rank++) {
                assertThat(networkSockets(job.process(rank))).isEmpty();
            }
            job.signal("KILL", 0);
            assertAllLog(job, "lost GONE 0: Rank 0 is gone", 1, 2);
            assertThat(job.shared()).isEmptyDirectory();
        }
    }

    /** Leaves out Unix sockets, since the JDK keeps an unconnected one for its own use. */
    private static List<String> networkSockets(ProcessHandle process) throws IOException {
        Path self = Path.of("/proc", Long.toString(process.pid()));
        if (!Files.exists(self)) return List.of();
        String local = Files.readString(self.resolve("net/unix"));
        List<String> sockets = new ArrayList<>();
        try (var descriptors = Files.newDirectoryStream(self.resolve("fd"))) {
            for (Path descriptor : descriptors) {
                String target = Files.readSymbolicLink(descriptor).toString();
                if (target.startsWith("socket:") && !local.contains(target.replaceAll("\\D", "") + "\n")) {
                    sockets.add(target);
                }
            }
        }
        return sockets;
    }

    @Test
    void aLeaderKilledWhileRanksJoinLeavesNoMemoryBehind() throws IOException {
        try (RankJob job = start(ScriptedRank.Scenario.LATE)) {
            job.process(1);
            job.process(2);
            while (job.shared().toFile().list().length == 0) TimedWait.park(1_000_000);
            File[] files = job.shared().toFile().listFiles();
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(files[0].toPath())))
                    .isEqualTo("rw-------");
            job.signal("KILL", 0);
            assertAllLog(job, "lost GONE 0", 2);
            assertThat(job.shared()).isEmptyDirectory();
        }
    }
}
