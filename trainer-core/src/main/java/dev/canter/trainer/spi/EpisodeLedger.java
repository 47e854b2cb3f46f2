package dev.canter.trainer.spi;

import dev.canter.env.EnvState;

/** Counts the episodes that end in a rollout. Threads may record different rows at once. */
public interface EpisodeLedger {
    /**
     * Records the step that a row of a shard has just taken. A trainer may record only the steps that end an episode,
     * but the means then leave out episodes that never end.
     */
    void record(ShardWorker shard, EnvState state, int row);
}
