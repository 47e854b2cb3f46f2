package dev.canter.trainer.spi;

import dev.canter.env.EnvState;

/** Counts the episodes that end in a rollout. Threads may record different rows at once. */
public interface EpisodeLedger {
    /**
     * Notes the step that a row of a shard has just taken. Only steps that end an episode must be noted, but the means
     * can then take no account of episodes that go on and on.
     */
    void record(ShardWorker shard, EnvState state, int row);
}
