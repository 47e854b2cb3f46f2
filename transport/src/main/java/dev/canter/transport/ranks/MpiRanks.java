package dev.canter.transport.ranks;

import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;

/** Joins the group of ranks that {@code mpirun} or {@code srun} has started, which communicates through Open MPI. */
public final class MpiRanks {
    /** The environment variable that names another library than {@code libmpi.so.40}. */
    public static final String LIBRARY_VARIABLE = "CANTER_MPI_LIBRARY";

    /**
     * For how many heartbeat periods a rank stays alive after a failure. As soon as one rank exits, {@code mpirun}
     * kills the others, which need this time to read the failure and print it.
     */
    private static final int PERIODS_BEFORE_EXIT = 3;

    private static final AtomicBoolean JOINED = new AtomicBoolean();

    private MpiRanks() {}

    /**
     * Returns when all ranks have joined. A process can join only once. Closing the group waits, within the deadlines,
     * until the others close it too.
     *
     * @param heartbeatFolder a folder that all ranks see, and that holds nothing but their heartbeats
     */
    public static RankGroup join(RankPlacement placement, Path heartbeatFolder, Deadlines deadlines) {
        String library = System.getenv().getOrDefault(LIBRARY_VARIABLE, "");
        return join(placement, heartbeatFolder, deadlines, library.isEmpty() ? "libmpi.so.40" : library);
    }

    static RankGroup join(RankPlacement placement, Path heartbeatFolder, Deadlines deadlines, String library) {
        if (JOINED.get()) throw new LaunchException("MPI can start only once in a process, so start one for each run.");
        FileHeartbeatStore store = FileHeartbeatStore.open(heartbeatFolder, placement);
        HeartbeatThread heartbeats = HeartbeatThread.start(placement.rank(), placement.size(), store, deadlines);
        Runnable release = () -> {
            if (heartbeats.failure() == null) store.remove();
            else TimedWait.sleep(heartbeats.period().multipliedBy(PERIODS_BEFORE_EXIT));
        };
        OpenMpi mpi;
        try {
            mpi = OpenMpi.load(library, heartbeats::diagnose);
        } catch (LaunchException e) {
            heartbeats.report(RankFailures.aborted(placement.rank(), String.valueOf(e.getMessage())));
            heartbeats.stop();
            release.run();
            throw e;
        }
        JOINED.set(true);
        return new MonitoredGroup(
                        placement.rank(),
                        placement.size(),
                        new MpiEngine(mpi, placement, heartbeats),
                        heartbeats,
                        release)
                .join();
    }
}
