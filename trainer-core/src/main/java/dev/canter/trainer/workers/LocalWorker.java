package dev.canter.trainer.workers;

import dev.canter.env.EnvState;
import dev.canter.env.TrainingState;
import dev.canter.env.VectorEnv;
import dev.canter.env.space.Actions;
import dev.canter.env.space.EnvSpec;
import dev.canter.trainer.spi.ShardWorker;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A shard in this process. It is built, stepped and closed through its runner. */
final class LocalWorker implements ShardWorker {
    private final int firstRow;
    private final Actions actions;
    private final ShardExecutor runner;
    private final Runnable step;
    private @Nullable VectorEnv env;
    private Runnable listener = () -> {};
    private boolean closed;

    /** Begins to build the shard and its first episodes; {@link #await} waits for that. */
    LocalWorker(EnvSource<?> source, EnvSpec spec, int firstRow, int rows, ShardExecutor runner) {
        this.firstRow = firstRow;
        this.runner = runner;
        actions = new Actions(spec.actions(), rows);
        step = () -> env().step(actions);
        runner.start(() -> {
            env = source.create(firstRow, rows);
            ShardCheck.require(env, source.factory().name(), spec, rows);
            env.initialize();
        });
    }

    @Override
    public int firstRow() {
        return firstRow;
    }

    @Override
    public int rows() {
        return actions.rows();
    }

    @Override
    public Actions actions() {
        return actions;
    }

    @Override
    public void submit() {
        runner.start(step, listener);
    }

    @Override
    public void onFinish(Runnable next) {
        listener = next;
    }

    @Override
    public boolean poll() {
        return runner.poll();
    }

    @Override
    public EnvState await() {
        runner.finish();
        return env().state();
    }

    @Override
    public void resetToEpisode(int row, long episode) {
        call(env -> env.resetToEpisode(row, episode));
    }

    @Override
    public TrainingState exportState() {
        return call(VectorEnv::exportState);
    }

    @Override
    public void importState(TrainingState state) {
        call(env -> env.importState(state));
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
        try (runner) {
            runner.start(() -> {
                if (env != null) env.close();
            });
            runner.finish();
        }
    }

    private <T> T call(Function<VectorEnv, T> action) {
        List<T> result = new ArrayList<>(1);
        runner.start(() -> result.add(action.apply(env())));
        runner.finish();
        return result.getFirst();
    }

    private VectorEnv env() {
        return Objects.requireNonNull(env, "the shard was not built");
    }
}
