package dev.canter.trainer.workers;

import dev.canter.env.Mirror;
import dev.canter.env.TrainingState;
import dev.canter.env.space.Actions;
import dev.canter.trainer.workers.Message.Kind;
import dev.canter.transport.Channel;
import dev.canter.transport.Child;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a post filled with a working process, and a mirror of its shard. After a replacement, whenever that happens,
 * the next step to end is dropped in every row and shows the new episodes. One thread at a time uses it.
 */
final class WorkerSupervisor {
    private final WorkerLauncher plan;
    private final WorkerAssignment post;
    private final RestartCounter restarts;
    private final Mirror mirror;
    private volatile WorkerConnection link;
    private volatile boolean abandoned;
    private boolean starting = true;

    /** Why the episodes that the mirror shows no longer exist. */
    private @Nullable String loss;

    private byte[] notesAfterLoss = {};

    /** Begins to build the shard; {@link #finish} waits for that. */
    WorkerSupervisor(WorkerLauncher plan, WorkerAssignment post, RestartCounter restarts) {
        this.plan = plan;
        this.post = post;
        this.restarts = restarts;
        mirror = new Mirror(post.spec(), post.shard());
        link = launch(0);
    }

    Mirror mirror() {
        return mirror;
    }

    /** That of the present process. Any thread may ask. */
    Channel channel() {
        return link.channel();
    }

    void beginStep(Actions actions) {
        if (loss != null) return;
        mirror.write(actions, link.data());
        link.send(Message.STEP, WorkerActivity.STEP, mirror.stepCounter());
    }

    boolean isSettled() {
        return link.isSettled();
    }

    /** Waits for the start or the step that was begun, and shows its result. */
    void finish() {
        if (loss == null) {
            try {
                byte[] notes = link.awaitNotes(!starting);
                mirror.read(link.data(), notes);
            } catch (WorkerLostException lost) {
                replace(lost);
            }
        }
        if (loss != null && starting) {
            mirror.read(link.data(), notesAfterLoss);
        } else if (loss != null) {
            mirror.readAsDropped(link.data(), notesAfterLoss, loss);
        }
        loss = null;
        starting = false;
    }

    void resetToEpisode(int row, long episode) {
        Objects.checkIndex(row, post.shard().rows());
        byte[] notes = call(Message.encode(Kind.RESET, row, episode), WorkerActivity.RESET)
                .bytes(1);
        mirror.readRow(link.data(), notes, row);
    }

    TrainingState exportState() {
        return Forms.state(
                call(Message.encode(Kind.EXPORT), WorkerActivity.SAVE).part(1));
    }

    void importState(TrainingState state) {
        byte[] notes = call(Message.encode(Kind.IMPORT, Forms.of(state)), WorkerActivity.LOAD)
                .bytes(1);
        mirror.read(link.data(), notes);
        loss = null;
    }

    Map<String, Object> diagnostics() {
        return call(Message.encode(Kind.DIAGNOSE), WorkerActivity.DIAGNOSE).map(1);
    }

    /** Makes a thread that waits for the worker give up. Any thread may. */
    void abandon() {
        abandoned = true;
        link.abandon();
    }

    void close() {
        try (WorkerConnection last = link) {
            last.dismiss();
        }
    }

    private Message call(byte[] request, WorkerActivity task) {
        while (true) {
            try {
                return link.call(request, task, mirror.stepCounter());
            } catch (WorkerLostException lost) {
                replace(lost);
            }
        }
    }

    private void replace(WorkerLostException first) {
        loss = first.getMessage();
        WorkerLostException latest = first;
        while (true) {
            restarts.claim(latest);
            link.close();
            link = launch(starting ? 0 : mirror.stepCounter() + 1);
            if (abandoned) link.abandon();
            try {
                notesAfterLoss = link.awaitNotes(!starting);
                // Again, since a file may have changed while the process started.
                restarts.requireSameModel(latest);
                return;
            } catch (WorkerLostException lost) {
                latest = lost;
            }
        }
    }

    private WorkerConnection launch(long stepCounter) {
        Path log = post.logs() == null ? null : post.logs().resolve("worker-" + post.number() + ".log");
        Child child = plan.start(Mirror.bytesFor(post.spec(), post.shard().rows()), log);
        var next = new WorkerConnection(child, post.toString(), plan.settings(), post.logs());
        next.send(plan.buildRequest(post, stepCounter), WorkerActivity.START, stepCounter);
        return next;
    }
}
