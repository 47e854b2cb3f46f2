package dev.canter.trainer.workers;

import dev.canter.env.EnvState;
import dev.canter.env.TrainingState;
import dev.canter.env.VectorEnv;
import dev.canter.env.space.EnvSpec;
import dev.canter.trainer.watch.JobThread;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A shard in this process. It may have a thread of its own, which then builds, steps and closes it; that suits
 * simulators that block or are bound to one thread. Otherwise each call runs on the thread that waits for its result,
 * so that a fast step costs no hand-over between threads.
 */
final class LocalWorker extends AbstractShardWorker {
    private static final Runnable NO_LISTENER = () -> {};

    private final @Nullable JobThread ownThread;
    private final Runnable step = () -> env().step(actions());
    private @Nullable VectorEnv env;
    private Runnable listener = NO_LISTENER;
    private boolean closed;

    /** Without an own thread: the job that has been started, and that the next {@link #finish} runs. */
    private @Nullable Runnable deferredJob;

    /** Begins to build the shard and its first episodes. {@link #await} waits for that. */
    LocalWorker(EnvSource<?> source, EnvSpec spec, int firstRow, int rows, @Nullable JobThread ownThread) {
        super(spec, firstRow, rows);
        this.ownThread = ownThread;
        Runnable build = () -> {
            env = source.create(firstRow, rows);
            source.requireMatches(env, spec, rows);
            env.initialize();
        };
        start(build, NO_LISTENER);
    }

    @Override
    public void submit() {
        start(step, listener);
    }

    @Override
    public void onFinish(Runnable next) {
        listener = next;
    }

    @Override
    public boolean poll() {
        if (ownThread != null) return ownThread.isIdle();
        finish();
        return true;
    }

    @Override
    public EnvState await() {
        finish();
        return env().state();
    }

    @Override
    public void resetToEpisode(int row, long episode) {
        run(() -> env().resetToEpisode(row, episode));
    }

    @Override
    public TrainingState exportState() {
        return call(VectorEnv::exportState);
    }

    @Override
    public void importState(TrainingState state) {
        run(() -> env().importState(state));
    }

    @Override
    public Map<String, Double> timings() {
        return env().timings().asMap();
    }

    @Override
    public Map<String, Object> diagnostics() {
        return call(VectorEnv::diagnostics);
    }

    @Override
    public void close() {
        if (closed) return;
        closed = true;
        try (ownThread) {
            run(() -> {
                if (env != null) env.close();
            });
        }
    }

    /** Runs {@code whenReady} as soon as {@link #finish} would not have to wait for another thread. */
    private void start(Runnable job, Runnable whenReady) {
        if (ownThread != null) {
            ownThread.start(job, whenReady);
        } else {
            deferredJob = job;
            whenReady.run();
        }
    }

    /** Completes the job that was started, if there is one, and throws what it threw. */
    private void finish() {
        if (ownThread != null) ownThread.finish();
        Runnable job = deferredJob;
        if (job == null) return;
        deferredJob = null;
        job.run();
    }

    private void run(Runnable job) {
        start(job, NO_LISTENER);
        finish();
    }

    private <T> T call(Function<VectorEnv, T> action) {
        List<T> result = new ArrayList<>(1);
        run(() -> result.add(action.apply(env())));
        return result.getFirst();
    }

    private VectorEnv env() {
        return Objects.requireNonNull(env, "the shard was not built");
    }
}
