package dev.canter.transport.ranks;

import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** Groups that {@code mpirun} or {@code srun} has started, over Open MPI. */
public final class MpiRanks {
    /** The environment variable that names another library than {@code libmpi.so.40}. */
    public static final String LIBRARY_VARIABLE = "CANTER_MPI_LIBRARY";

    /** How many beats a rank stays after a failure: once it ends, {@code mpirun} kills those who have not yet heard. */
    private static final int PARTING_BEATS = 3;

    private static final AtomicBoolean USED = new AtomicBoolean();

    private MpiRanks() {}

    /**
     * Returns when all ranks have joined. A process can join only once. Closing the group waits, within the deadlines,
     * until the others close it too.
     *
     * @param heartbeatFolder one that all ranks see, and that holds nothing but their heartbeats
     */
    public static RankGroup join(Launch launch, Path heartbeatFolder, Deadlines deadlines) {
        String library = System.getenv().getOrDefault(LIBRARY_VARIABLE, "");
        return join(launch, heartbeatFolder, deadlines, library.isEmpty() ? "libmpi.so.40" : library);
    }

    static RankGroup join(Launch launch, Path heartbeatFolder, Deadlines deadlines, String library) {
        if (USED.get()) throw new LaunchException("MPI can start only once in a process, so start one for each run.");
        FileHeartbeatStore board = FileHeartbeatStore.open(heartbeatFolder, launch);
        HeartbeatThread watch = HeartbeatThread.start(launch.rank(), launch.size(), board, deadlines);
        Runnable release = () -> {
            if (watch.failure() == null) board.remove();
            else TimedWait.await(new CompletableFuture<>(), watch.period().multipliedBy(PARTING_BEATS));
        };
        OpenMpi mpi;
        try {
            mpi = OpenMpi.load(library, watch::explain);
        } catch (LaunchException e) {
            watch.report(RankFailures.aborted(launch.rank(), String.valueOf(e.getMessage())));
            watch.stop();
            release.run();
            throw e;
        }
        USED.set(true);
        return new MonitoredGroup(launch.rank(), launch.size(), new MpiEngine(mpi, launch, watch), watch, release)
                .join();
    }
}
