package dev.canter.trainer.workers;

import dev.canter.common.internal.CallTracker.Call;
import dev.canter.env.EnvState;
import dev.canter.env.TrainingState;
import dev.canter.env.space.Actions;
import dev.canter.trainer.workers.WorkerMessages.MessageType;
import dev.canter.transport.SharedChannel;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one shard running in a worker process, and replaces the process when it is lost. It holds a {@link Mirror}, a
 * copy of the shard's latest state, which the trainer reads.
 *
 * <p>A replacement begins new episodes. Whether the loss happened in a step or in another call, the next step to finish
 * is reported as dropped in every row, and shows the first observations of those episodes. Only one thread at a time
 * may use this class, except where a method says otherwise.
 */
final class WorkerSupervisor {
    private final WorkerLauncher launcher;
    private final WorkerAssignment assignment;
    private final RestartCounter restarts;
    private final Mirror mirror;
    private volatile WorkerConnection worker;
    private volatile boolean waitCancelled;
    private boolean starting = true;

    /** Why the worker was replaced, from then until the mirror shows the replacement's episodes. Otherwise null. */
    private @Nullable String lossReason;

    private byte[] replacementNotes = {};

    /** Begins to build the shard. {@link #finish} waits for that. */
    WorkerSupervisor(WorkerLauncher launcher, WorkerAssignment assignment, RestartCounter restarts) {
        this.launcher = launcher;
        this.assignment = assignment;
        this.restarts = restarts;
        mirror = new Mirror(assignment.spec(), assignment.shard());
        worker = launcher.startShard(assignment, 0);
    }

    Mirror mirror() {
        return mirror;
    }

    /** The channel of the current process. Any thread may call this. */
    SharedChannel channel() {
        return worker.channel();
    }

    void beginStep(Actions actions) {
        if (lossReason != null) return; // the actions were chosen for episodes that no longer exist
        mirror.write(actions, worker.data());
        worker.send(WorkerMessages.EMPTY, Call.STEP, mirror.stepCounter());
    }

    /** Whether {@link #finish} would not have to wait for the current process. */
    boolean isReady() {
        return worker.isReady();
    }

    /** Waits for the start or for the step that was begun, and copies its result to the mirror. */
    void finish() {
        if (lossReason == null) {
            try {
                byte[] notes = awaitNotes();
                mirror.read(worker.data(), notes);
            } catch (WorkerLostException lost) {
                replace(lost);
            }
        }
        if (lossReason != null && starting) {
            mirror.read(worker.data(), replacementNotes);
        } else if (lossReason != null) {
            mirror.readAsDropped(worker.data(), replacementNotes, lossReason);
        }
        lossReason = null;
        starting = false;
    }

    EnvState resetToEpisode(int row, long episode) {
        Objects.checkIndex(row, assignment.shard().rows());
        byte[] reply =
                call(WorkerMessages.ofJson(MessageType.RESET, new WorkerMessages.Reset(row, episode)), Call.RESET);
        mirror.readRow(worker.data(), WorkerMessages.notes(reply), row);
        return mirror.state();
    }

    TrainingState exportState() {
        byte[] reply = call(WorkerMessages.ofBytes(MessageType.EXPORT_STATE, WorkerMessages.EMPTY), Call.SAVE);
        return WorkerMessages.body(reply, TrainingState.class);
    }

    EnvState importState(TrainingState state) {
        byte[] reply = call(WorkerMessages.ofJson(MessageType.IMPORT_STATE, state), Call.LOAD);
        mirror.read(worker.data(), WorkerMessages.notes(reply));
        lossReason = null;
        return mirror.state();
    }

    Map<String, Object> diagnostics() {
        byte[] reply = call(WorkerMessages.ofBytes(MessageType.DIAGNOSTICS, WorkerMessages.EMPTY), Call.DIAGNOSTICS);
        return WorkerMessages.body(reply, WorkerMessages.Diagnostics.class).values();
    }

    /** Makes a thread that waits for the worker, or for a later replacement, throw. Any thread may call this. */
    void cancelWait() {
        waitCancelled = true;
        worker.cancelWait();
    }

    void close() {
        try (WorkerConnection last = worker) {
            last.shutDown();
        }
    }

    /** If the worker is lost, the request is repeated on its replacement. */
    private byte[] call(byte[] request, Call kind) {
        while (true) {
            try {
                worker.send(request, kind, mirror.stepCounter());
                return worker.awaitReply(false);
            } catch (WorkerLostException lost) {
                replace(lost);
            }
        }
    }

    /** An exception in the very first start is not retried, since the next start would throw it too. */
    private byte[] awaitNotes() throws WorkerLostException {
        return WorkerMessages.notes(worker.awaitReply(!starting));
    }

    private void replace(WorkerLostException first) {
        lossReason = first.getMessage();
        WorkerLostException latest = first;
        while (true) {
            restarts.countOrThrow(latest);
            worker.close();
            worker = launcher.startShard(assignment, starting ? 0 : mirror.stepCounter() + 1);
            if (waitCancelled) worker.cancelWait();
            try {
                replacementNotes = awaitNotes();
                // The model is checked a second time, since a file may have changed while the process started.
                restarts.requireSameModel(latest);
                return;
            } catch (WorkerLostException lost) {
                latest = lost;
            }
        }
    }
}
