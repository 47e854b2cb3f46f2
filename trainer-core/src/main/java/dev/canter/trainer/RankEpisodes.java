package dev.canter.trainer;

import dev.canter.env.EnvState;
import dev.canter.env.space.EnvSpec;
import dev.canter.policy.Collective;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.reporting.Recorder;
import dev.canter.reporting.worker.EpisodesByStart;
import dev.canter.trainer.spi.EpisodeLedger;
import dev.canter.trainer.spi.ShardWorker;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.DoubleStream;

/**
 * Collects the episodes of one rank for the reports. Each row has its own sums, which are added in row order, so the
 * figures do not depend on the threads.
 */
final class RankEpisodes implements EpisodeLedger {
    /** Each dropped step gets a warning up to this many, and after that those whose count is a power of two. */
    private static final int DROPS_REPORTED = 8;

    private static final String RUNNING_EPISODES = "trainer.running_episodes";

    private final RowEpisodes[] byRow;
    private final List<String> metrics;
    private final Recorder recorder;
    private final AtomicLong dropped;

    RankEpisodes(EnvSpec spec, int rows, long updatesBefore, long droppedBefore, Recorder recorder) {
        this.recorder = recorder;
        metrics = spec.metrics();
        byRow = new RowEpisodes[rows];
        Arrays.setAll(byRow, _ -> new RowEpisodes(metrics, updatesBefore + 1));
        dropped = new AtomicLong(droppedBefore);
    }

    @Override
    public void record(ShardWorker shard, EnvState state, int row) {
        RowEpisodes episodes = byRow[shard.firstRow() + row];
        switch (state.outcome(row)) {
            case RUNNING -> episodes.step(state.reward(row));
            case TERMINATED, TRUNCATED -> {
                if (state.shortened(row)) {
                    episodes.beginNext();
                } else {
                    episodes.end(
                            state.episodeReturn(row), state.episodeLength(row), state.metrics(), row * metrics.size());
                }
            }
            case DROPPED -> {
                episodes.beginNext();
                long count = dropped.incrementAndGet();
                if (count <= DROPS_REPORTED || Long.bitCount(count) == 1) {
                    recorder.warning(
                            "Dropped a step and reset its environment, " + count + " so far: " + state.dropReason(row));
                }
            }
        }
    }

    /** Keeps the episodes under way out of the means. */
    void excludeRunning() {
        for (RowEpisodes row : byRow) row.excludeRunning();
    }

    /** The steps dropped since the run first started. */
    long droppedSteps() {
        return dropped.get();
    }

    /** Ends an update on all ranks, and returns this rank's episodes. */
    EpisodesByStart endUpdate(Collective ranks) {
        // The shortest length is taken over all ranks, so that the means do not depend on how the rows are divided
        // among them.
        double[] ofEachRank = new double[ranks.size()];
        ofEachRank[ranks.rank()] = leastAboveZero(Arrays.stream(byRow).mapToDouble(RowEpisodes::shortestEnded));
        ranks.sum(ofEachRank);
        long shortest = (long) leastAboveZero(Arrays.stream(ofEachRank));
        var all = new EpisodesByStart(metrics);
        for (RowEpisodes row : byRow) row.endUpdate(all, shortest);
        return all;
    }

    private static double leastAboveZero(DoubleStream lengths) {
        return lengths.filter(length -> length > 0).min().orElse(0);
    }

    void save(Checkpoint checkpoint) {
        double[] values = new double[byRow.length * RowEpisodes.SAVED_VALUES];
        for (int row = 0; row < byRow.length; row++) byRow[row].save(values, row * RowEpisodes.SAVED_VALUES);
        checkpoint.put(RUNNING_EPISODES, Tensor.of(values));
    }

    /** Restores the running episodes. Format 1 does not say when they began, so they are left out of the means. */
    void load(Checkpoint checkpoint) {
        if (!checkpoint.tensors().containsKey(RUNNING_EPISODES)) {
            excludeRunning();
            return;
        }
        double[] values = checkpoint.doubles(RUNNING_EPISODES, byRow.length * RowEpisodes.SAVED_VALUES);
        for (int row = 0; row < byRow.length; row++) byRow[row].load(values, row * RowEpisodes.SAVED_VALUES);
    }
}
