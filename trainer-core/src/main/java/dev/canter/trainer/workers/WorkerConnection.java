package dev.canter.trainer.workers;

import dev.canter.common.BadInputException;
import dev.canter.env.EnvException;
import dev.canter.env.Mirror;
import dev.canter.trainer.config.EnvConfig;
import dev.canter.transport.Channel;
import dev.canter.transport.Child;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The trainer's side of one worker process: a request at a time, and its reply, the deadline or the worker's death. */
final class WorkerConnection implements AutoCloseable {
    /**
     * A longer gap between two looks at the clock means that the job was suspended, which is not the worker's fault.
     */
    private static final long LONGEST_GAP_NANOS = 1_000_000_000;

    private static final int SIGNALLED = 128;
    private static final byte[] NO_NOTES = {};

    private final Child child;
    private final Channel channel;
    private final ByteBuffer data;
    private final String who;
    private final EnvConfig settings;
    private final @Nullable Path logs;
    private volatile boolean abandoned;
    private boolean owesReply;
    private byte @Nullable [] unsent;
    private byte @Nullable [] reply;
    private WorkerActivity task = WorkerActivity.START;
    private long step;
    private long waited;
    private long clock;

    WorkerConnection(Child child, String who, EnvConfig settings, @Nullable Path logs) {
        this.logs = logs;
        this.child = child;
        this.who = who;
        this.settings = settings;
        channel = child.channel();
        data = channel.data().asByteBuffer();
    }

    Channel channel() {
        return channel;
    }

    ByteBuffer data() {
        return data;
    }

    /** Never waits; what does not fit is sent while the reply is awaited. */
    void send(byte[] request, WorkerActivity next, long stepCounter) {
        owesReply = true;
        task = next;
        step = stepCounter;
        waited = 0;
        clock = System.nanoTime();
        unsent = channel.offer(request) ? null : request;
    }

    Message call(byte[] request, WorkerActivity next, long stepCounter) throws WorkerLostException {
        send(request, next, stepCounter);
        return open(receive(), false);
    }

    /** Waits for the end of a step or a start, and returns the notes on the state. */
    byte[] awaitNotes(boolean replaceable) throws WorkerLostException {
        byte[] bytes = receive();
        return bytes.length == 0 ? NO_NOTES : open(bytes, replaceable).bytes(1);
    }

    /** Whether waiting would end at once. */
    boolean isSettled() {
        return !owesReply || hasReply() || !child.isAlive() || isOverdue();
    }

    /** Makes a thread that waits for a reply give up. */
    void abandon() {
        abandoned = true;
    }

    /** Lets the simulator close, and throws if that throws or exits. A worker that crashes now has nothing to lose. */
    void dismiss() {
        if (!child.isAlive() || (task == WorkerActivity.START && owesReply)) return;
        abandoned = false;
        try {
            if (owesReply) {
                task = WorkerActivity.LAST_STEP;
                waited = 0;
                receive();
            }
            call(Message.encode(Message.Kind.CLOSE), WorkerActivity.CLOSE, step);
            awaitExit();
        } catch (WorkerLostException lost) {
            child.close();
            boolean exited = task == WorkerActivity.CLOSE && !child.isAlive() && child.exitStatus() <= SIGNALLED;
            if (exited) throw lost.asFailure("close() must return");
        }
    }

    /** Gives a worker that has finished the time to run its shutdown hooks. */
    void awaitExit() {
        child.awaitExit(Duration.ofSeconds(5));
    }

    private boolean hasReply() {
        if (reply == null) reply = channel.poll();
        return reply != null;
    }

    private byte[] receive() throws WorkerLostException {
        while (true) {
            int seen = channel.news();
            boolean alive = child.isAlive(); // first, so that a last reply is not missed
            if (hasReply()) break;
            if (abandoned) throw new IllegalStateException(who + " is closed");
            if (!alive) throw died();
            if (isOverdue()) throw lost("did not answer within " + task.limit(settings) + " and was killed");
            if (unsent == null) {
                channel.awaitNews(seen);
            } else if (channel.offer(unsent)) {
                unsent = null;
            } else {
                LockSupport.parkNanos(ShardServer.FULL_RING_PAUSE_NANOS);
            }
        }
        byte[] bytes = Objects.requireNonNull(reply);
        reply = null;
        owesReply = false;
        return bytes;
    }

    private boolean isOverdue() {
        long before = clock;
        clock = System.nanoTime();
        waited += Math.min(clock - before, LONGEST_GAP_NANOS);
        if ((task == WorkerActivity.STEP || task == WorkerActivity.START || task == WorkerActivity.LOAD)
                && Mirror.isResetting(data())) {
            task = WorkerActivity.RESET;
            waited = 0;
        }
        double limit = task.seconds(settings);
        return limit > 0 && waited / 1e9 > limit;
    }

    /** Only what a simulator threw is worth a replacement: a broken contract would break again. */
    private Message open(byte[] bytes, boolean replaceable) throws WorkerLostException {
        Message message = Message.decode(bytes);
        if (message.kind() == Message.Kind.DONE) return message;
        if (message.kind() == Message.Kind.REFUSED) throw new BadInputException(message.list(1, String.class));
        EnvFailure problem = Forms.problem(message.part(1)).and(" in " + who);
        if (replaceable && problem.cause() != null) throw new WorkerLostException(problem, "", false);
        throw problem.asFailure("");
    }

    private WorkerLostException died() {
        int status = child.exitStatus();
        int signal = status - SIGNALLED;
        if (Mirror.isResetting(data())) task = WorkerActivity.RESET;
        boolean excused = task == WorkerActivity.START
                && !child.hasConnected()
                && (signal == OsSignal.INTERRUPT.number() || signal == OsSignal.TERMINATE.number());
        return lost(
                "died with exit status " + status
                        + (signal > 0 && signal <= 64 ? ", which means signal " + signal : ""),
                excused);
    }

    private WorkerLostException lost(String what) {
        return lost(what, false);
    }

    private WorkerLostException lost(String what, boolean excused) {
        child.close();
        var problem = new EnvFailure(who + " " + what, EnvException.NO_ROW, step, task.call(), null);
        try {
            CrashReport.redact(logs, child.pid());
        } catch (IOException e) {
            problem = problem.and(", and its crash report may hold secrets (" + e + ")");
        }
        return new WorkerLostException(problem, child.lastOutput(), excused);
    }

    @Override
    public void close() {
        child.close();
    }
}
