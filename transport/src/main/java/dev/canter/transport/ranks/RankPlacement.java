package dev.canter.transport.ranks;

import java.util.Map;
import java.util.Optional;

/**
 * This process's place among those that {@code mpirun} or {@code srun} started together.
 *
 * @param size the number of ranks
 * @param ranksHere how many of the ranks run on this machine
 * @param cpus this rank's share of the machine's CPUs
 * @param origin what started the ranks, as the log shows it
 * @param attempt an id that all ranks of this launch share and no other launch has. It is a valid file name
 */
public record RankPlacement(int rank, int size, int ranksHere, int cpus, String origin, String attempt) {
    /**
     * Reads the launcher's variables. Returns empty for a process that was started alone, even in a job that has
     * reserved several tasks.
     *
     * @throws LaunchException if the launcher is one whose ranks cannot be connected, or its variables are malformed
     */
    public static Optional<RankPlacement> detect(Map<String, String> environment) {
        return new RankPlacementReader(new LauncherVariables(environment), new HostInfo()).read();
    }
}
