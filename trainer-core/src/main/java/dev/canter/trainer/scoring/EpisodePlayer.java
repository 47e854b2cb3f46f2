package dev.canter.trainer.scoring;

import dev.canter.env.EnvState;
import dev.canter.env.space.EnvSpec;
import dev.canter.policy.Policy;
import dev.canter.trainer.spi.ShardWorker;
import java.util.List;

/**
 * Plays episodes from an {@link EpisodeQueue} in a group of shards, on one thread of an {@link Evaluator}. Once the
 * queue is empty, a row that has finished keeps stepping with its shard, but its results are ignored.
 */
final class EpisodePlayer {
    private static final long IDLE = -1;

    private final List<ShardWorker> shards;
    private final EnvSpec spec;
    private final EpisodeQueue queue;
    private final EpisodeActor actor;
    /** For each slot, the number of the episode that its row plays, or {@link #IDLE}. */
    private final long[] episodeOfSlot;

    private int activeRows;

    EpisodePlayer(List<ShardWorker> shards, EnvSpec spec, Policy policy, EpisodeQueue queue) {
        this.shards = shards;
        this.spec = spec;
        this.queue = queue;
        int rows = shards.stream().mapToInt(ShardWorker::rows).sum();
        actor = new EpisodeActor(policy, rows, queue.seed(), queue.sampled());
        episodeOfSlot = new long[rows];
    }

    void play() {
        for (ShardWorker shard : shards) {
            for (int row = 0; row < shard.rows(); row++) beginNextEpisode(shard, row);
        }
        while (activeRows > 0 && !queue.isCancelled()) {
            submitStep();
            for (ShardWorker shard : shards) {
                EnvState state = shard.await();
                for (int row = 0; row < shard.rows(); row++) recordIfEnded(shard, state, row);
            }
        }
    }

    private void beginNextEpisode(ShardWorker shard, int row) {
        int slot = slot(shard, row);
        episodeOfSlot[slot] = queue.next().orElse(IDLE);
        if (episodeOfSlot[slot] == IDLE) return;
        shard.resetToEpisode(row, episodeOfSlot[slot]);
        actor.beginEpisode(slot, episodeOfSlot[slot]);
        activeRows++;
    }

    private void submitStep() {
        for (ShardWorker shard : shards) {
            actor.setObservations(slot(shard, 0), shard.await().observations(), shard.rows());
        }
        actor.chooseActions();
        for (ShardWorker shard : shards) {
            actor.copyActions(slot(shard, 0), shard.actions());
            shard.submit();
        }
    }

    private void recordIfEnded(ShardWorker shard, EnvState state, int row) {
        long episode = episodeOfSlot[slot(shard, row)];
        if (episode == IDLE || EpisodeQueue.isRunning(episode, spec, state, row)) return;
        queue.record(episode, spec, state, row);
        activeRows--;
        beginNextEpisode(shard, row);
    }

    private int slot(ShardWorker shard, int row) {
        return shard.firstRow() - shards.getFirst().firstRow() + row;
    }
}
