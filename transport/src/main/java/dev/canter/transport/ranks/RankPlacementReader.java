package dev.canter.transport.ranks;

import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a {@link RankPlacement} from the variables that {@code mpirun} or {@code srun} has set.
 *
 * <p>Under SLURM only the size of the job step counts, and never the number of tasks that the job has reserved
 * ({@code SLURM_NTASKS}). A batch script and an interactive shell have that variable too, and would wait for ranks that
 * nobody starts.
 */
record RankPlacementReader(LauncherVariables variables, HostInfo host) {
    /** SLURM's own steps (batch, extern, interactive) have the ids from here on. */
    private static final long FIRST_SPECIAL_STEP = 0xfffffff0L;

    private static final long LAST_STEP = 0xffffffffL;

    private static final Pattern TASKS_ON_NODES = Pattern.compile("([1-9]\\d{0,8})(?:\\(x(\\d{1,9})\\))?");
    private static final String OR_ALONE = ", or add --ranks 1 to train alone";

    Optional<RankPlacement> read() {
        // Within a SLURM job, mpirun starts its daemons with srun, so its ranks inherit a step that is not theirs.
        if (variables.has("OMPI_COMM_WORLD_SIZE") || variables.has("OMPI_COMM_WORLD_RANK")) {
            return mpirun();
        }
        if (isInteractive()) {
            return Optional.empty();
        }
        if (variables.has("PMI_RANK") && variables.optionalCount("PMI_SIZE").orElse(2) > 1) {
            throw new LaunchException("PMI_RANK is set, as by the mpiexec of MPICH or Intel MPI or by srun --mpi=pmi2,"
                    + " and Open MPI cannot connect such ranks. Start them with Open MPI's mpirun or with"
                    + " srun --mpi=pmix" + OR_ALONE);
        }
        return variables.has("SLURM_STEP_ID") ? srun() : Optional.empty();
    }

    private Optional<RankPlacement> mpirun() {
        int size = variables.count("OMPI_COMM_WORLD_SIZE");
        if (size == 1) {
            return Optional.empty();
        }
        int rank = (int) variables.number("OMPI_COMM_WORLD_RANK", 0, size - 1);
        int here = (int) variables.number("OMPI_COMM_WORLD_LOCAL_SIZE", 1, size);
        int cpus = limitToOwnCpus(Math.min(host.launcherCpus(), reservedCpus()) / here);
        // Open MPI 4 has only 16 bits for the name of a launch, but it also draws a random key for each.
        String identity = variables.required("PMIX_NAMESPACE")
                + variables.text("OMPI_MCA_orte_precondition_transports").orElse("");
        String attempt = "mpirun-" + UUID.nameUUIDFromBytes(identity.getBytes(StandardCharsets.UTF_8));
        return Optional.of(new RankPlacement(rank, size, here, cpus, "mpirun", attempt));
    }

    private Optional<RankPlacement> srun() {
        int size = variables.count("SLURM_STEP_NUM_TASKS");
        if (size == 1) {
            return Optional.empty();
        }
        if (!variables.has("PMIX_RANK")) {
            throw new LaunchException("srun started " + size + " tasks without PMIx, so they cannot find each other."
                    + " Start them with srun --mpi=pmix" + OR_ALONE);
        }
        int rank = (int) variables.number("SLURM_PROCID", 0, size - 1);
        int here = tasksOnThisNode();
        int cpus =
                limitToOwnCpus(variables.optionalCount("SLURM_CPUS_PER_TASK").orElseGet(() -> reservedCpus() / here));
        long job = variables.id("SLURM_JOB_ID");
        long step = stepId();
        long restarts = variables.has("SLURM_RESTART_COUNT") ? variables.id("SLURM_RESTART_COUNT") : 0;
        String origin = "srun, step " + job + "." + step;
        return Optional.of(
                new RankPlacement(rank, size, here, cpus, origin, "slurm-" + job + "-" + restarts + "-" + step));
    }

    /**
     * Whether this process was started from an interactive shell. The shell of {@code salloc} runs in a special step,
     * and that of {@code srun --pty bash} is a task of an ordinary step.
     */
    private boolean isInteractive() {
        return variables.has("SLURM_STEP_ID")
                && (stepId() >= FIRST_SPECIAL_STEP
                        || (variables.has("SLURM_TASK_PID") && host.isShell(variables.id("SLURM_TASK_PID"))));
    }

    /** The id has 32 bits, which SLURM prints with a sign from 26.05 on: a batch script's step is -5. */
    private long stepId() {
        return variables.number("SLURM_STEP_ID", Integer.MIN_VALUE, LAST_STEP) & LAST_STEP;
    }

    /** In SLURM's notation, {@code 2(x3),1} is two tasks on each of three nodes and one on the fourth. */
    private int tasksOnThisNode() {
        String name = "SLURM_STEP_TASKS_PER_NODE";
        long node = variables.id("SLURM_NODEID");
        long nodes = 0;
        for (String part : variables.required(name).split(",", -1)) {
            Matcher tasks = TASKS_ON_NODES.matcher(part);
            if (!tasks.matches()) {
                break;
            }
            nodes += tasks.group(2) == null ? 1 : Integer.parseInt(tasks.group(2));
            if (node < nodes) {
                return Integer.parseInt(tasks.group(1));
            }
        }
        throw variables.malformed(name, "a list such as 2(x3),1 that reaches to node " + node);
    }

    private int reservedCpus() {
        return variables.optionalCount("SLURM_CPUS_ON_NODE").orElseGet(host::launcherCpus);
    }

    /** A rank gets an even share of the CPUs, but no more than it is bound to. */
    private int limitToOwnCpus(int evenShare) {
        return Math.clamp(evenShare, 1, host.cpus());
    }
}
