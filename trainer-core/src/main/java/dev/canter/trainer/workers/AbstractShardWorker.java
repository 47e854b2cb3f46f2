package dev.canter.trainer.workers;

import dev.canter.env.space.Actions;
import dev.canter.env.space.EnvSpec;
import dev.canter.trainer.spi.ShardWorker;

/** What all shard workers have: their position among the rank's rows, and the buffer for their next actions. */
abstract class AbstractShardWorker implements ShardWorker {
    private final int firstRow;
    private final Actions actions;

    AbstractShardWorker(EnvSpec spec, int firstRow, int rows) {
        this.firstRow = firstRow;
        actions = new Actions(spec.actions(), rows);
    }

    @Override
    public final int firstRow() {
        return firstRow;
    }

    @Override
    public final int rows() {
        return actions.rows();
    }

    @Override
    public final Actions actions() {
        return actions;
    }
}
