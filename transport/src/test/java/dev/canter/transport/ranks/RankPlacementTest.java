package dev.canter.transport.ranks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RankPlacementTest {
    private static final String BATCH = "SLURM_JOB_ID=7 SLURM_NTASKS=4 SLURM_PROCID=0 SLURM_LOCALID=0 SLURM_NODEID=0 ";
    private static final String STEP = BATCH + "SLURM_STEP_ID=2 SLURM_STEP_NUM_TASKS=10 SLURM_PROCID=5 "
            + "SLURM_STEP_TASKS_PER_NODE=4(x2),2 SLURM_NODEID=1 ";
    private static final String SRUN = STEP + "PMIX_RANK=5 ";
    private static final String MPIRUN = "OMPI_COMM_WORLD_SIZE=8 OMPI_COMM_WORLD_RANK=3 OMPI_COMM_WORLD_LOCAL_SIZE=4 "
            + "PMIX_NAMESPACE=2032140289 OMPI_MCA_orte_precondition_transports=59-49 ";
    private static final long SHELL = 99;

    private static HostInfo machine(int cpus, int launcherCpus) {
        return new HostInfo() {
            @Override
            int cpus() {
                return cpus;
            }

            @Override
            int launcherCpus() {
                return launcherCpus;
            }

            @Override
            boolean isShell(long pid) {
                return pid == SHELL;
            }
        };
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "HOME=/",
                BATCH,
                BATCH + "SLURM_STEP_ID=4294967290 SLURM_STEP_NUM_TASKS=4",
                BATCH + "SLURM_STEP_ID=-5",
                BATCH + "SLURM_STEP_ID=-6 SLURM_STEP_NUM_TASKS=4",
                SRUN + "SLURM_TASK_PID=" + SHELL,
                STEP + "SLURM_STEP_NUM_TASKS=1",
                MPIRUN + "OMPI_COMM_WORLD_SIZE=1",
                "PMI_RANK=0 PMI_SIZE=1"
            })
    void aProcessThatNobodyWillJoinIsNoLaunch(String variables) {
        assertThat(read(variables, 16, 16)).isEmpty();
    }

    @Test
    void srunGivesTheLayoutOfTheStepAndNotOfTheJob() {
        assertThat(placement(SRUN)).isEqualTo(new RankPlacement(5, 10, 4, 4, "srun, step 7.2", "slurm-7-0-2"));
        assertThat(placement(SRUN + "SLURM_NODEID=2").ranksHere()).isEqualTo(2);
    }

    @Test
    void mpirunWithinAJobGivesItsOwnLayout() {
        assertThat(placement(STEP + MPIRUN))
                .isEqualTo(placement(MPIRUN))
                .extracting(RankPlacement::rank, RankPlacement::size, RankPlacement::ranksHere, RankPlacement::origin)
                .containsExactly(3, 8, 4, "mpirun");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            value = {
                "unbound|" + MPIRUN + "|16|16|4",
                "bound to a core|" + MPIRUN + "|1|16|1",
                "bound to its quarter|" + MPIRUN + "|4|16|4",
                "bound to a shared socket|" + MPIRUN + "|8|16|4",
                "oversubscribed|" + MPIRUN + "|2|2|1",
                "mpirun in part of a node|" + MPIRUN + "SLURM_CPUS_ON_NODE=8|16|16|2",
                "srun in part of a node|" + SRUN + "SLURM_CPUS_ON_NODE=8|16|16|2",
                "srun, bound|" + SRUN + "SLURM_CPUS_ON_NODE=16|4|4|4",
                "CPUs for each task|" + SRUN + "SLURM_CPUS_PER_TASK=3 SLURM_CPUS_ON_NODE=16|16|16|3",
                "bound to fewer than asked for|" + SRUN + "SLURM_CPUS_PER_TASK=3|1|1|1"
            })
    void aRankGetsItsShareOfTheCpus(String kind, String variables, int allowed, int ofLauncher, int share) {
        assertThat(read(variables, allowed, ofLauncher).orElseThrow().cpus()).isEqualTo(share);
    }

    @Test
    void ranksShareAnAttemptAndLaunchesDoNot() {
        assertThat(placement(SRUN + "SLURM_PROCID=9 SLURM_NODEID=2").attempt())
                .isEqualTo(placement(SRUN).attempt());
        assertThat(placement(MPIRUN + "OMPI_COMM_WORLD_RANK=0").attempt())
                .isEqualTo(placement(MPIRUN).attempt());
        assertThat(Stream.of(
                                SRUN,
                                SRUN + "SLURM_JOB_ID=8",
                                SRUN + "SLURM_STEP_ID=3",
                                SRUN + "SLURM_RESTART_COUNT=1",
                                MPIRUN,
                                MPIRUN + "PMIX_NAMESPACE=prterun-node/1-77@1",
                                MPIRUN + "OMPI_MCA_orte_precondition_transports=11-22")
                        .map(variables -> placement(variables).attempt()))
                .doesNotHaveDuplicates()
                .allMatch(attempt -> attempt.matches("[a-z0-9-]+"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                STEP + "|Start them with srun --mpi=pmix, or add --ranks 1",
                SRUN + "PMI_RANK=1 PMI_SIZE=2|PMI_RANK is set",
                SRUN + "SLURM_PROCID=10|SLURM_PROCID is \"10\", but must be a whole number from 0 to 9",
                SRUN + "SLURM_NODEID=3|SLURM_STEP_TASKS_PER_NODE is",
                SRUN + "SLURM_STEP_TASKS_PER_NODE=4x|SLURM_STEP_TASKS_PER_NODE is",
                SRUN + "SLURM_CPUS_PER_TASK=0|SLURM_CPUS_PER_TASK is",
                MPIRUN + "OMPI_COMM_WORLD_SIZE=many|OMPI_COMM_WORLD_SIZE is \"many\"",
                "OMPI_COMM_WORLD_RANK=1|OMPI_COMM_WORLD_SIZE is not set"
            })
    void whatCannotBeConnectedIsRefusedByName(String variables, String message) {
        assertThatThrownBy(() -> placement(variables))
                .isInstanceOf(LaunchException.class)
                .hasMessageContaining(message);
    }

    @Test
    void anUnboundProcessHasAllThatItsMachineGivesIt() {
        assertThat(RankPlacement.detect(parse(MPIRUN + "OMPI_COMM_WORLD_LOCAL_SIZE=1"))
                        .orElseThrow()
                        .cpus())
                .isEqualTo(Runtime.getRuntime().availableProcessors());
    }

    private static RankPlacement placement(String variables) {
        return read(variables, 16, 16).orElseThrow();
    }

    private static Optional<RankPlacement> read(String variables, int cpus, int launcherCpus) {
        return new RankPlacementReader(new LauncherVariables(parse(variables)), machine(cpus, launcherCpus)).read();
    }

    /** Of two values for one name, the later counts. */
    private static Map<String, String> parse(String variables) {
        var environment = new HashMap<String, String>();
        for (String variable : variables.split(" ")) {
            environment.put(variable.split("=")[0], variable.split("=")[1]);
        }
        return environment;
    }
}
