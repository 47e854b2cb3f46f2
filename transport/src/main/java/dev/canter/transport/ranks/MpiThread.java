package dev.canter.transport.ranks;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/**
 * The thread that initialises and finalises MPI. Both calls block until all ranks make them, so they run here, and the
 * caller can give up when a rank is lost. In between, this thread passes the messages of the {@link MpiRace}, so that
 * they arrive while the rank's other threads are busy.
 */
final class MpiThread {
    private static final long RACE_POLL_NANOS = 500_000;

    private final OpenMpi mpi;
    private final RankPlacement placement;
    private final HeartbeatThread heartbeats;
    private final MpiRace race;
    private final CompletableFuture<Boolean> started = new CompletableFuture<>();
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private final Thread thread =
            Thread.ofPlatform().name("canter-mpi").daemon().unstarted(this::run);
    private volatile boolean stopping;

    MpiThread(OpenMpi mpi, RankPlacement placement, HeartbeatThread heartbeats, MpiRace race) {
        this.mpi = mpi;
        this.placement = placement;
        this.heartbeats = heartbeats;
        this.race = race;
    }

    /** Returns when MPI is initialised, which is when all ranks have started. */
    void start() {
        thread.start();
        while (!TimedWait.await(started, heartbeats.period())) heartbeats.throwIfFailed();
        if (started.isCompletedExceptionally()) throw (RuntimeException) started.exceptionNow();
    }

    /** Makes the thread look at the race again. */
    void wake() {
        LockSupport.unpark(thread);
    }

    /** Finalises MPI. All ranks must be known to be leaving. */
    void stop() {
        stopping = true;
        wake();
        TimedWait.await(ended, heartbeats.deadlines().silence());
    }

    private void run() {
        try {
            mpi.start();
            checkLayout();
            started.complete(true);
            while (!stopping && heartbeats.failure() == null) {
                if (race.exchange()) LockSupport.parkNanos(RACE_POLL_NANOS);
                else LockSupport.park();
            }
            if (stopping) {
                race.close();
                mpi.stop();
            }
        } catch (RuntimeException e) {
            if (!started.completeExceptionally(e) && !stopping) {
                heartbeats.report(RankFailures.disconnected(placement.rank(), e.toString()));
            }
        } finally {
            ended.complete(true);
        }
    }

    private void checkLayout() {
        if (mpi.rank() == placement.rank() && mpi.size() == placement.size()) return;
        throw new LaunchException(
                "MPI takes this process for rank " + mpi.rank() + " of " + mpi.size() + ", but it is rank "
                        + placement.rank() + " of " + placement.size() + " according to " + placement.origin()
                        + ". Start it with srun --mpi=pmix, or with the mpirun that belongs to the MPI library.");
    }
}
