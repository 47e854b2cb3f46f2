package dev.canter.transport.ranks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class MpiRanksIT extends EngineContract {
    @Override
    List<String> launcher() {
        return mpirun("--mca", "btl", "vader,self");
    }

    private List<String> mpirun(String... options) {
        Assumptions.assumeTrue(
                Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                        .anyMatch(bin -> Files.isExecutable(Path.of(bin, "mpirun"))),
                "mpirun (Open MPI) is not installed");
        List<String> command = new ArrayList<>(List.of("mpirun", "--allow-run-as-root", "--oversubscribe"));
        command.addAll(List.of("--bind-to", "none", "--mca", "pml", "ob1", "--mca", "odls_base_sigkill_timeout", "0"));
        command.addAll(List.of("--mca", "btl_vader_backing_directory", folder.toString()));
        command.addAll(List.of("--mca", "oob_tcp_if_include", "lo", "-n", Integer.toString(RankJob.SIZE)));
        command.addAll(List.of(options));
        return command;
    }

    @Test
    void overTcpTheContractHoldsAndEarlierAttemptsAreIgnoredAndTidied() throws IOException {
        List<String> launcher = mpirun("--mca", "btl", "tcp,self", "--mca", "btl_tcp_if_include", "lo");
        FileHeartbeatStore.open(folder.resolve("shared"), new RankPlacement(1, 3, 3, 1, "the test", "earlier"))
                .recordFailure(RankFailures.left(1));
        try (RankJob job = new RankJob(launcher, ScriptedRank.Scenario.HEALTHY, folder)) {
            assertAllDone(job);
        }
    }

    @Test
    void aKilledRankIsNamedWhenTheLauncherLetsTheOthersLive() throws IOException {
        List<String> launcher =
                mpirun("--enable-recovery", "--mca", "btl", "tcp,self", "--mca", "btl_tcp_if_include", "lo");
        try (RankJob job = new RankJob(launcher, ScriptedRank.Scenario.SUMMING, folder)) {
            job.awaitReady();
            job.signal("KILL", 0);
            assertAllLog(job, "lost SILENT 0: Rank 0 gave no sign of life", 1, 2);
        }
    }

    @Test
    void aLayoutThatMpiDoesNotShareIsRefused() throws IOException {
        List<String> launcher = new ArrayList<>(launcher());
        launcher.set(launcher.indexOf("-n") + 1, "1");
        try (RankJob job = new RankJob(launcher, ScriptedRank.Scenario.HEALTHY, folder)) {
            assertThat(job.exitStatus()).isNotZero();
            assertThat(job.output()).contains("rank 0 of 1, but it is rank 0 of 3 according to the test", "--mpi=pmix");
        }
    }
}
