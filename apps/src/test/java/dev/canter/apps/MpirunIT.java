package dev.canter.apps;

import static dev.canter.apps.Cluster.CANTER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.apps.Processes.Child;
import dev.canter.policy.checkpoint.CheckpointFile;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.trainer.Training;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class MpirunIT {
    private static final int UPDATES = 20;
    private static final int HIDDEN = 64;
    /** Without the variable, mpirun loads PoCL to list its devices, and then loses SIGUSR1 to LLVM's handler. */
    private static final List<String> MPIRUN =
            List.of("env", "HWLOC_COMPONENTS=-opencl", "mpirun.openmpi", "--allow-run-as-root", "--oversubscribe");

    private static final List<String> REPEATABLE = List.of(
            "cartpole",
            "num_environments=4",
            "rl.ppo.num_steps=8",
            "rl.ppo.ppo_epoch=1",
            "policy.hidden=[" + HIDDEN + "," + HIDDEN + "]",
            "rl.ddppo.sync_frac=1",
            "threads=1",
            "num_updates=" + UPDATES);

    @TempDir
    private Path folder;

    @Test
    void sharedMemoryGivesTheBitsOfLocalRanks() throws Exception {
        try (Cluster cluster = Cluster.ofTwoMachines(folder)) {
            String output = cluster.run(
                    MPIRUN, "-np", 2, "--mca", "btl", "self,vader", CANTER, "train", REPEATABLE, "--run-dir", "mpi");

            assertThat(output).containsOnlyOnce("Ranks: 2 (mpirun");
            assertSameAsLocalRanks(cluster);
        }
    }

    @Test
    void tcpBetweenTwoMachinesGivesTheBitsOfLocalRanks() throws Exception {
        try (Cluster cluster = Cluster.ofTwoMachines(folder)) {
            List<String> machines = Invocation.words(
                    List.of("--host", "near,far", "--bind-to", "none"),
                    List.of("--mca", "plm_rsh_agent", Cluster.FILES.resolve("remote-shell")),
                    List.of("--mca", "btl", "self,tcp"));

            cluster.run(MPIRUN, machines, CANTER, "train", REPEATABLE, "--run-dir", "mpi");

            assertThat(cluster.bytesFromFar())
                    .as("one hidden layer's gradient for each update, at the least")
                    .isGreaterThan((long) UPDATES * HIDDEN * HIDDEN * Float.BYTES);
            assertSameAsLocalRanks(cluster);
        }
    }

    @Test
    void mpirunHandsOnUsr1WhichSavesAndStops() throws Exception {
        try (Cluster cluster = Cluster.ofTwoMachines(folder)) {
            Path run = folder.resolve("mpi");
            Child mpirun = cluster.launch(
                    MPIRUN, "-np", 2, CANTER, "train", TestRuns.TINY, "num_updates=1e9", "--run-dir", run);
            while (Training.status(run).filter(status -> status.updates() > 0).isEmpty()) {
                if (!mpirun.process().isAlive()) {
                    throw new AssertionError(mpirun.output().readAllAsString());
                }
                Thread.sleep(20);
            }

            // The process that the test started only waits for mpirun, which is in the namespaces.
            long pid = mpirun.process().children().findFirst().orElseThrow().pid();
            new ProcessBuilder("sh", "-c", "kill -s USR1 " + pid).start().waitFor();

            assertThat(mpirun.endsWith(138)).containsOnlyOnce("Stopped by SIGUSR1");
            TestRuns.assertSavedAtItsLastUpdate(run);
        }
    }

    private void assertSameAsLocalRanks(Cluster cluster) throws Exception {
        cluster.run(CANTER, "train", REPEATABLE, "--ranks", 2, "--run-dir", "local");

        assertThat(tensors("mpi")).isNotEmpty().isEqualTo(tensors("local"));
        assertThat(TestRuns.curves(folder.resolve("mpi")))
                .hasSize(UPDATES)
                .isEqualTo(TestRuns.curves(folder.resolve("local")));
    }

    private Map<String, Tensor> tensors(String run) {
        return CheckpointFile.read(TestRuns.latest(folder.resolve(run))).tensors();
    }
}
