package dev.canter.trainer.workers;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.ConditionWaiter;
import dev.canter.common.internal.Failures;
import dev.canter.env.EnvException;
import dev.canter.env.TrainingState;
import dev.canter.env.space.EnvSpec;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.trainer.spi.ShardWorker;
import dev.canter.trainer.support.ShardGroups;
import dev.canter.trainer.watch.JobThread;
import dev.canter.trainer.watch.SimulatorWatch;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The workers of all shards of a rank, or of an evaluation. Their state is saved row by row, so a resumed run may
 * divide the rows into different shards.
 */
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
     * @param ownThreads the number of shards, each with a thread or process of its own. With -1 there is a shard for
     *     each of the {@code computeThreads}, which step them unless they are in worker processes
     * @param logs the folder for the output of worker processes, or null to discard that
     */
    public static Workers start(
            EnvSource<?> source, EnvSpec spec, int rows, int ownThreads, int computeThreads, @Nullable Path logs) {
        int count = Math.min(rows, ownThreads > 0 ? ownThreads : computeThreads);
        WorkerLauncher launcher = source.processes().orElse(null);
        var workers = new Workers(
                launcher == null
                        ? new RestartCounter(0, Optional::empty)
                        : new RestartCounter(launcher.maxRestarts(), new ModelDigest(source)::describeChange));
        try {
            for (int i = 0; i < count; i++) {
                int first = ShardGroups.boundary(rows, count, i);
                int size = ShardGroups.boundary(rows, count, i + 1) - first;
                if (launcher != null) {
                    var assignment = new WorkerAssignment(i, source.shard(first, size), spec, source.guard(), logs);
                    workers.shards.add(new ProcessWorker(launcher, assignment, first, workers.restarts));
                } else {
                    JobThread thread = ownThreads > 0 ? new JobThread("canter-env-" + i, new ConditionWaiter()) : null;
                    workers.shards.add(new LocalWorker(source, spec, first, size, thread));
                }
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

    /** Whether the checkpoint holds the rows' states, so that a resume continues their episodes. */
    public static boolean continuesEpisodes(Checkpoint checkpoint) {
        return checkpoint.tensor(SIZES).longs().length > 0;
    }

    /** How many steps each row had taken. */
    public static long stepCounter(Checkpoint checkpoint) {
        return checkpoint.count(STEP_COUNTER);
    }

    /**
     * Stores a state from which all rows begin new episodes. It calls no simulator, so it works after one has failed.
     */
    public static void saveWithoutEpisodes(Checkpoint checkpoint, long stepCounter) {
        checkpoint.put(STEP_COUNTER, Tensor.ofLongs(stepCounter));
        checkpoint.put(EPISODES_LOST, "true");
        forgetEpisodes(checkpoint);
    }

    /** Whether the checkpoint was written by {@link #saveWithoutEpisodes}. */
    public static boolean lostEpisodes(Checkpoint checkpoint) {
        return checkpoint.metadata().containsKey(EPISODES_LOST);
    }

    /** Removes the rows' states from a checkpoint, so that all rows begin new episodes when it is loaded. */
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
