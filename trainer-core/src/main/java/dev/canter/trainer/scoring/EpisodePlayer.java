package dev.canter.trainer.scoring;

import dev.canter.env.EnvState;
import dev.canter.env.space.EnvSpec;
import dev.canter.policy.Policy;
import dev.canter.trainer.spi.ShardWorker;
import java.util.List;

/** Plays numbered episodes in some shards on one thread, each to its end. Rows that find no episode left idle on. */
final class EpisodePlayer {
    private static final long IDLE = -1;

    private final List<ShardWorker> shards;
    private final EnvSpec spec;
    private final EpisodeQueue queue;
    private final EpisodeActor driver;
    private final long[] playing;
    private int active;

    EpisodePlayer(List<ShardWorker> shards, EnvSpec spec, Policy policy, EpisodeQueue queue) {
        this.shards = shards;
        this.spec = spec;
        this.queue = queue;
        int rows = shards.stream().mapToInt(ShardWorker::rows).sum();
        driver = new EpisodeActor(policy, rows, queue.seed(), queue.sampled());
        playing = new long[rows];
    }

    void play() {
        for (ShardWorker shard : shards) {
            for (int row = 0; row < shard.rows(); row++) begin(shard, row);
        }
        while (active > 0 && !queue.isAbandoned()) {
            act();
            for (ShardWorker shard : shards) {
                EnvState state = shard.await();
                for (int row = 0; row < shard.rows(); row++) follow(shard, state, row);
            }
        }
    }

    private void begin(ShardWorker shard, int row) {
        int slot = slot(shard, row);
        playing[slot] = queue.next().orElse(IDLE);
        if (playing[slot] == IDLE) return;
        shard.resetToEpisode(row, playing[slot]);
        driver.begin(slot, playing[slot]);
        active++;
    }

    private void act() {
        for (ShardWorker shard : shards) {
            driver.see(slot(shard, 0), shard.await().observations(), shard.rows());
        }
        driver.choose();
        for (ShardWorker shard : shards) {
            driver.deliver(slot(shard, 0), shard.actions());
            shard.submit();
        }
    }

    private void follow(ShardWorker shard, EnvState state, int row) {
        long episode = playing[slot(shard, row)];
        if (episode == IDLE || EpisodeQueue.isRunning(episode, spec, state, row)) return;
        queue.end(episode, spec, state, row);
        active--;
        begin(shard, row);
    }

    private int slot(ShardWorker shard, int row) {
        return shard.firstRow() - shards.getFirst().firstRow() + row;
    }
}
