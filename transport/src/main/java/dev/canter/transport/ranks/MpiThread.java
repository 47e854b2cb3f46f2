package dev.canter.transport.ranks;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/**
 * The thread that starts and stops MPI, so that nobody else can hang in either. In between it passes the messages of
 * races, which thus arrive while the rank is busy.
 */
final class MpiThread {
    private static final long RACE_POLL_NANOS = 500_000;

    private final OpenMpi mpi;
    private final Launch launch;
    private final HeartbeatThread watch;
    private final MpiRace race;
    private final CompletableFuture<Boolean> started = new CompletableFuture<>();
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private final Thread thread =
            Thread.ofPlatform().name("canter-mpi").daemon().unstarted(this::run);
    private volatile boolean stopping;

    MpiThread(OpenMpi mpi, Launch launch, HeartbeatThread watch, MpiRace race) {
        this.mpi = mpi;
        this.launch = launch;
        this.watch = watch;
        this.race = race;
    }

    void start() {
        thread.start();
        while (!TimedWait.await(started, watch.period())) watch.check();
        if (started.isCompletedExceptionally()) throw (RuntimeException) started.exceptionNow();
    }

    void wake() {
        LockSupport.unpark(thread);
    }

    /** Called once all ranks are known to be leaving. */
    void stop() {
        stopping = true;
        wake();
        TimedWait.await(ended, watch.deadlines().silence());
    }

    private void run() {
        try {
            mpi.start();
            checkLayout();
            started.complete(true);
            while (!stopping && watch.failure() == null) {
                if (race.exchange()) LockSupport.parkNanos(RACE_POLL_NANOS);
                else LockSupport.park();
            }
            if (stopping) {
                race.close();
                mpi.stop();
            }
        } catch (RuntimeException e) {
            if (!started.completeExceptionally(e) && !stopping) {
                watch.report(RankFailures.broken(launch.rank(), e.toString()));
            }
        } finally {
            ended.complete(true);
        }
    }

    private void checkLayout() {
        if (mpi.rank() == launch.rank() && mpi.size() == launch.size()) return;
        throw new LaunchException(
                "MPI takes this process for rank " + mpi.rank() + " of " + mpi.size() + ", but it is rank "
                        + launch.rank() + " of " + launch.size() + " according to " + launch.origin()
                        + ". Start it with srun --mpi=pmix, or with the mpirun that belongs to the MPI library.");
    }
}
