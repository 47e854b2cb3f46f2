package dev.canter.trainer.workers;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Failures;
import dev.canter.env.EnvException;
import dev.canter.env.TrainingState;
import dev.canter.env.space.EnvSpec;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.trainer.spi.ShardWorker;
import dev.canter.trainer.support.ShardGroups;
import dev.canter.trainer.watch.SimulatorWatch;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All shards of a run. Their state is saved row by row, so a resume may divide the rows differently. */
public final class Workers implements Resumable, AutoCloseable {
    private static final String STEP_COUNTER = "environments.step_counter";
    private static final String SIZES = "environments.sizes";
    private static final String ROWS = "environments.rows";
    private static final String EPISODES_LOST = "episodes_lost";

    private final List<ShardWorker> shards = new ArrayList<>();

    private final RestartCounter restarts;

    private Workers(RestartCounter restarts) {
        this.restarts = restarts;
    }

    /**
     * Builds the shards and their first episodes.
     *
     * @param ownThreads how many threads or processes of their own step them, or -1 for a shard for each compute thread
     * @param logs the folder for what worker processes print, if it is to be kept
     */
    public static Workers start(
            EnvSource<?> source, EnvSpec spec, int rows, int ownThreads, int computeThreads, @Nullable Path logs) {
        int count = Math.min(rows, ownThreads > 0 ? ownThreads : computeThreads);
        Workers workers = new Workers(source.processes()
                .map(plan -> new RestartCounter(plan.settings().maxRestarts(), new ModelDigest(source)::describeChange))
                .orElseGet(() -> new RestartCounter(0)));
        try {
            for (int i = 0; i < count; i++) {
                int first = ShardGroups.boundary(rows, count, i);
                int size = ShardGroups.boundary(rows, count, i + 1) - first;
                if (source.processes().isPresent()) {
                    var post = new WorkerAssignment(i, first, source.shard(first, size), spec, source.guard(), logs);
                    workers.shards.add(new ProcessWorker(source.processes().get(), post, workers.restarts));
                    continue;
                }
                ShardExecutor runner = ownThreads > 0 ? new ThreadExecutor("canter-env-" + i) : new InlineExecutor();
                workers.shards.add(new LocalWorker(source, spec, first, size, runner));
            }
            SimulatorWatch.run(() -> workers.shards.forEach(ShardWorker::await));
            return workers;
        } catch (RuntimeException | Error e) {
            Failures.closeAfter(e, workers);
            throw e;
        }
    }

    public List<ShardWorker> shards() {
        return List.copyOf(shards);
    }

    public RestartCounter restarts() {
        return restarts;
    }

    /** Whether the checkpoint can continue episodes, rather than begin new ones. */
    public static boolean continuesEpisodes(Checkpoint checkpoint) {
        return checkpoint.tensor(SIZES).longs().length > 0;
    }

    /** How many steps each row had taken. */
    public static long stepCounter(Checkpoint checkpoint) {
        return checkpoint.count(STEP_COUNTER);
    }

    /** Stores a state from which all rows begin new episodes, without calling a simulator. */
    public static void saveWithoutEpisodes(Checkpoint checkpoint, long stepCounter) {
        checkpoint.put(STEP_COUNTER, Tensor.ofLongs(stepCounter));
        checkpoint.put(EPISODES_LOST, "true");
        forgetEpisodes(checkpoint);
    }

    /** Whether it comes from {@link #saveWithoutEpisodes}. */
    public static boolean lostEpisodes(Checkpoint checkpoint) {
        return checkpoint.metadata().containsKey(EPISODES_LOST);
    }

    /** Makes a saved state one from which all rows begin new episodes. */
    public static void forgetEpisodes(Checkpoint checkpoint) {
        checkpoint.put(SIZES, Tensor.ofLongs());
        checkpoint.put(ROWS, Tensor.ofBytes(new byte[0]));
    }

    @Override
    public void save(Checkpoint checkpoint) {
        List<TrainingState> states =
                shards.stream().map(ShardWorker::exportState).toList();
        List<byte[]> rows =
                states.stream().flatMap(state -> state.rows().stream()).toList();
        var joined = new ByteArrayOutputStream();
        rows.forEach(joined::writeBytes);
        checkpoint.put(STEP_COUNTER, Tensor.ofLongs(states.getFirst().stepCounter()));
        checkpoint.put(
                SIZES, Tensor.ofLongs(rows.stream().mapToLong(row -> row.length).toArray()));
        checkpoint.put(ROWS, Tensor.ofBytes(joined.toByteArray()));
    }

    @Override
    public void load(Checkpoint checkpoint) {
        SimulatorWatch.run(() -> importRows(checkpoint));
    }

    private void importRows(Checkpoint checkpoint) {
        ByteBuffer joined = ByteBuffer.wrap(checkpoint.tensor(ROWS).bytes());
        List<byte[]> rows = new ArrayList<>();
        for (long size : checkpoint.tensor(SIZES).longs()) {
            rows.add(new byte[Math.toIntExact(size)]);
            joined.get(rows.getLast());
        }
        for (ShardWorker shard : shards) {
            List<byte[]> own = rows.isEmpty() ? rows : rows.subList(shard.firstRow(), shard.firstRow() + shard.rows());
            try {
                shard.importState(new TrainingState(stepCounter(checkpoint), own));
            } catch (EnvException e) {
                throw new BadInputException(
                        "the environment cannot continue from " + checkpoint.source() + ": " + e.getMessage()
                                + "; use the version of it that the run was saved with, or train in another folder",
                        e);
            }
        }
    }

    @Override
    public void close() {
        SimulatorWatch.closeAll(shards);
    }
}
