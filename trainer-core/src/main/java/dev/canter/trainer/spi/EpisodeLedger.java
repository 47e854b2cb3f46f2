package dev.canter.trainer.spi;

import dev.canter.env.EnvState;

/** Counts the episodes that end in a rollout. Threads may record different rows at once. */
public interface EpisodeLedger {
    /** Notes the step that a row of a shard has just taken. Episodes cut short by a staggered start are left out. */
    void record(ShardWorker shard, EnvState state, int row);
}
