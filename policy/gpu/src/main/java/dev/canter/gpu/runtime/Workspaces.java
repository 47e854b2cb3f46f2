package dev.canter.gpu.runtime;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The workspaces of one policy and its learner on a device. They are released together. Thread-safe. */
public final class Workspaces implements AutoCloseable {
    private final Gpu gpu;
    private final Traffic traffic = new Traffic();
    private final AtomicReference<@Nullable GpuException> failure = new AtomicReference<>();
    private final Deque<Workspace> all = new ArrayDeque<>();

    public Workspaces(Gpu gpu) {
        this.gpu = gpu;
    }

    public synchronized Workspace add() {
        var workspace = new Workspace(gpu, traffic, failure);
        all.push(workspace);
        return workspace;
    }

    public Traffic traffic() {
        return traffic;
    }

    /** Closes the newest first, because its queue may still read the buffers of an older one. */
    @Override
    public synchronized void close() {
        while (!all.isEmpty()) all.pop().close();
    }
}
