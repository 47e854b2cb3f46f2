package dev.canter.trainer;

import dev.canter.env.EnvState;
import dev.canter.env.space.EnvSpec;
import dev.canter.reporting.Recorder;
import dev.canter.reporting.live.EpisodeTotals;
import dev.canter.trainer.spi.EpisodeLedger;
import dev.canter.trainer.spi.ShardWorker;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;

/** Each row has its own sums, added in row order, so that the figures do not depend on the threads. */
final class RowLedger implements EpisodeLedger {
    /** Dropped steps are each reported up to this many, and from then on at powers of two. */
    private static final int DROPS_REPORTED = 8;

    private final EpisodeTotals[] byRow;
    private final EpisodeTotals all;
    private final int metrics;
    private final Recorder recorder;
    private final AtomicLong dropped;

    RowLedger(EnvSpec spec, int rows, long droppedBefore, Recorder recorder) {
        this.recorder = recorder;
        metrics = spec.metrics().size();
        byRow = new EpisodeTotals[rows];
        Arrays.setAll(byRow, _ -> new EpisodeTotals(spec.metrics()));
        all = new EpisodeTotals(spec.metrics());
        dropped = new AtomicLong(droppedBefore);
    }

    @Override
    public void record(ShardWorker shard, EnvState state, int row) {
        switch (state.outcome(row)) {
            case RUNNING -> {}
            case TERMINATED, TRUNCATED -> {
                if (state.shortened(row)) return;
                EpisodeTotals totals = byRow[shard.firstRow() + row];
                synchronized (totals) {
                    totals.add(state.episodeReturn(row), state.episodeLength(row), state.metrics(), row * metrics);
                }
            }
            case DROPPED -> {
                long count = dropped.incrementAndGet();
                if (count <= DROPS_REPORTED || Long.bitCount(count) == 1) {
                    recorder.warning(
                            "Dropped a step and reset its environment, " + count + " so far: " + state.dropReason(row));
                }
            }
        }
    }

    /** The steps dropped since the run first started. */
    long dropped() {
        return dropped.get();
    }

    /** The episodes since the last call; valid until the next. */
    EpisodeTotals drain() {
        all.clear();
        for (EpisodeTotals row : byRow) {
            // A trainer may be collecting the next rollout already.
            synchronized (row) {
                all.addAll(row);
                row.clear();
            }
        }
        return all;
    }
}
