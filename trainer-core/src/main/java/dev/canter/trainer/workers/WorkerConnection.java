package dev.canter.trainer.workers;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.CallTracker.Call;
import dev.canter.trainer.config.EnvConfig;
import dev.canter.trainer.watch.CallTimeouts;
import dev.canter.trainer.workers.WorkerMessages.MessageType;
import dev.canter.transport.ChildProcess;
import dev.canter.transport.SharedChannel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The trainer's connection to one worker process. It sends one request at a time, and waits until the reply arrives,
 * the call's timeout passes or the process dies. The last two give a {@link WorkerLostException}.
 */
final class WorkerConnection implements AutoCloseable {
    /** A longer gap between two readings of the clock means that the job was suspended, and does not count in full. */
    private static final long MAX_GAP_NANOS = 1_000_000_000;

    // The timeouts of a shutdown are short, because one also follows a failure, and must not delay its report.
    private static final double LAST_CALL_SECONDS = 1;
    private static final double CLOSE_SECONDS = 10;

    private static final Duration EXIT_TIMEOUT = Duration.ofSeconds(5);

    /** A process that signal n has killed has this exit status plus n. */
    private static final int SIGNAL_STATUS_BASE = 128;

    private final ChildProcess process;
    private final SharedChannel channel;
    private final ByteBuffer data;
    private final String name;
    private final EnvConfig settings;
    private final @Nullable Path logs;
    private volatile boolean waitCancelled;
    private boolean shuttingDown;

    // The request in progress.
    private boolean awaitingReply;
    private byte @Nullable [] unsentRequest;
    private byte @Nullable [] reply;
    private Call call = Call.START;
    private long step;
    private long waitedNanos;
    private long clockNanos;

    /** {@code name} is what messages call the worker, and {@code logs} is where its crash report would be. */
    WorkerConnection(ChildProcess process, String name, EnvConfig settings, @Nullable Path logs) {
        this.process = process;
        this.name = name;
        this.settings = settings;
        this.logs = logs;
        channel = process.channel();
        data = channel.data().asByteBuffer();
    }

    SharedChannel channel() {
        return channel;
    }

    /** The shared memory that holds the actions and the shard's state. */
    ByteBuffer data() {
        return data;
    }

    /**
     * Sends a request without waiting. If it does not fit into the ring, {@link #awaitReply} sends the rest.
     *
     * @param kind decides the timeout. It and {@code stepCounter} also appear in messages
     */
    void send(byte[] request, Call kind, long stepCounter) {
        awaitingReply = true;
        call = kind;
        step = stepCounter;
        waitedNanos = 0;
        clockNanos = System.nanoTime();
        unsentRequest = channel.offer(request) ? null : request;
    }

    /**
     * Returns the reply if the request succeeded, and otherwise throws the worker's exception.
     *
     * @param replaceOnException whether an exception of the simulator counts as a lost worker. A value that breaks the
     *     environment's contract never does, since a new worker would produce it again
     */
    byte[] awaitReply(boolean replaceOnException) throws WorkerLostException {
        byte[] message = receive();
        if (message.length == 0 || WorkerMessages.type(message) == MessageType.DONE) return message;
        if (WorkerMessages.type(message) == MessageType.BAD_INPUT) {
            throw new BadInputException(
                    WorkerMessages.body(message, WorkerMessages.Problems.class).problems());
        }
        EnvFailure failure = WorkerMessages.body(message, EnvFailure.class).append(" in " + name);
        if (replaceOnException && !failure.causes().isEmpty()) throw new WorkerLostException(failure, "", false);
        throw failure.toException();
    }

    /** Whether {@link #awaitReply} would return or throw at once. */
    boolean isReady() {
        return !awaitingReply || hasReply() || !process.isAlive() || isOverdue();
    }

    /** Makes a thread that waits for a reply throw {@link IllegalStateException}. Any thread may call this. */
    void cancelWait() {
        waitCancelled = true;
    }

    /**
     * Asks the worker to close its simulator and exit. Throws if the simulator's {@code close()} throws or calls
     * {@code System.exit}. A crash or a timeout is ignored, since no work can be lost any more.
     */
    void shutDown() {
        if (!process.isAlive() || (call == Call.START && awaitingReply)) return;
        waitCancelled = false;
        shuttingDown = true;
        try {
            waitedNanos = 0;
            if (awaitingReply) receive();
            send(WorkerMessages.ofBytes(MessageType.CLOSE, WorkerMessages.EMPTY), Call.CLOSE, step);
            awaitReply(false);
            awaitExit();
        } catch (WorkerLostException lost) {
            boolean calledExit = call == Call.CLOSE && !process.isAlive() && process.exitStatus() <= SIGNAL_STATUS_BASE;
            if (calledExit) throw lost.toFailure("close() must return");
        }
    }

    /** Gives a worker that has finished the time to run its shutdown hooks. */
    void awaitExit() {
        process.awaitExit(EXIT_TIMEOUT);
    }

    /** Kills the process if it is still alive, and frees the shared memory. */
    @Override
    public void close() {
        process.close();
    }

    private byte[] receive() throws WorkerLostException {
        while (true) {
            int seen = channel.offerCount();
            boolean alive = process.isAlive(); // read before the ring, so that a reply just before the exit is found
            if (hasReply()) break;
            if (waitCancelled) throw new IllegalStateException(name + " is closed");
            if (!alive) throw died();
            if (isOverdue()) {
                String key = shuttingDown ? "" : CallTimeouts.key(call) + " = ";
                throw lost("did not answer within " + key + timeoutSeconds() + " s and was killed", false);
            }
            if (unsentRequest == null) {
                channel.awaitOffer(seen);
            } else if (channel.offer(unsentRequest)) {
                unsentRequest = null;
            } else {
                LockSupport.parkNanos(ShardServer.FULL_RING_PAUSE_NANOS);
            }
        }
        byte[] message = Objects.requireNonNull(reply);
        reply = null;
        awaitingReply = false;
        return message;
    }

    private boolean hasReply() {
        if (reply == null) reply = channel.poll();
        return reply != null;
    }

    private boolean isOverdue() {
        long before = clockNanos;
        clockNanos = System.nanoTime();
        waitedNanos += Math.min(clockNanos - before, MAX_GAP_NANOS);
        // These calls may go on to reset rows, and a reset has a timeout of its own.
        boolean mayReset = call == Call.STEP || call == Call.START || call == Call.LOAD;
        if (mayReset && !shuttingDown && Mirror.isResetting(data)) {
            call = Call.RESET;
            waitedNanos = 0;
        }
        double timeout = timeoutSeconds();
        return timeout > 0 && waitedNanos / 1e9 > timeout;
    }

    private double timeoutSeconds() {
        if (!shuttingDown) return CallTimeouts.seconds(call, settings);
        return call == Call.CLOSE ? CLOSE_SECONDS : LAST_CALL_SECONDS;
    }

    private WorkerLostException died() {
        int status = process.exitStatus();
        int signal = status - SIGNAL_STATUS_BASE;
        if (Mirror.isResetting(data)) call = Call.RESET;
        boolean killedByStopSignal = call == Call.START
                && !process.hasConnected()
                && (signal == OsSignal.INTERRUPT.number() || signal == OsSignal.TERMINATE.number());
        String meaning = signal > 0 && signal <= 64 ? ", which means signal " + signal : "";
        return lost("died with exit status " + status + meaning, killedByStopSignal);
    }

    /** Kills the process, and describes its loss. */
    private WorkerLostException lost(String what, boolean killedByStopSignal) {
        process.close();
        EnvFailure failure = EnvFailure.ofShard(name + " " + what, step, call.toString(), null);
        try {
            CrashReport.redact(logs, process.pid());
        } catch (IOException e) {
            failure = failure.append(", and its crash report may hold secrets (" + e + ")");
        }
        return new WorkerLostException(failure, process.lastOutput(), killedByStopSignal);
    }
}
