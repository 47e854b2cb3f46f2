package dev.canter.trainer.ver;

import dev.canter.env.EnvState;
import dev.canter.env.Outcome;
import dev.canter.policy.Actor;
import dev.canter.policy.Policy;
import dev.canter.policy.Samples;
import dev.canter.policy.learning.Experience;
import dev.canter.trainer.spi.EpisodeLedger;
import dev.canter.trainer.spi.ShardWorker;
import java.util.List;
import java.util.Objects;
import java.util.random.RandomGenerator;

/** Carries shards' results into the storage, and the policy's actions back to them. For one inference worker. */
final class Transitions {
    private final VerStorage storage;
    private final Experience experience;
    private final Samples samples;
    private final EpisodeLedger episodes;
    private final Actor actor;
    private final RandomGenerator[] streamsByRow;
    private final int[] slots;
    private final int[] rows;
    private final RandomGenerator[] streams;

    Transitions(
            VerStorage storage, EpisodeLedger episodes, Policy policy, RandomGenerator[] streamsByRow, int maxRows) {
        this.storage = storage;
        this.episodes = episodes;
        this.streamsByRow = streamsByRow;
        experience = storage.experience();
        samples = experience.samples();
        actor = policy.newActor(maxRows);
        slots = new int[maxRows];
        rows = new int[maxRows];
        streams = new RandomGenerator[maxRows];
    }

    /**
     * Stores what came of a shard's step with the action that caused it, and moves its rows on to new slots. Returns
     * whether any episode ended.
     */
    boolean record(ShardWorker shard, EnvState state) {
        boolean ended = false;
        int truncated = 0;
        for (int i = 0; i < shard.rows(); i++) {
            int row = shard.firstRow() + i;
            Outcome outcome = state.outcome(i);
            experience.record(storage.newest(row), state.reward(i), state.duration(i), outcome);
            episodes.record(shard, state, i);
            if (outcome == Outcome.RUNNING) continue;
            ended = true;
            if (outcome == Outcome.TRUNCATED) {
                rows[truncated] = row;
                slots[truncated++] = storage.spare(row);
                samples.observations()
                        .copyRows(storage.spare(row), Objects.requireNonNull(state.finalObservations()), i, 1);
            }
        }
        if (truncated > 0) actor.value(samples, slots, truncated);
        for (int i = 0; i < truncated; i++) {
            experience.finalValues()[storage.newest(rows[i])] = samples.values()[slots[i]];
        }
        for (int i = 0; i < shard.rows(); i++) {
            if (state.outcome(i) != Outcome.RUNNING) samples.clearState(storage.spare(shard.firstRow() + i));
        }
        storage.advance(shard.firstRow(), shard.rows());
        return ended;
    }

    /** Puts a shard's observations, and the states that go with them, in its rows' newest slots. */
    void observe(ShardWorker shard, EnvState state) {
        for (int i = 0; i < shard.rows(); i++) {
            int row = shard.firstRow() + i;
            samples.observations().copyRows(storage.newest(row), state.observations(), i, 1);
            samples.copyState(storage.spare(row), storage.newest(row));
        }
    }

    /** Chooses the next actions of these shards in one batch, with weights of this version. */
    void choose(List<Source> sources, long version) {
        int count = list(sources);
        actor.sampleAndValue(samples, slots, count, streams);
        for (int i = 0; i < count; i++) storage.setVersion(slots[i], version);
    }

    /** Values the observations of shards that take no further step in this rollout. */
    void value(List<Source> sources) {
        actor.value(samples, slots, list(sources));
    }

    void submit(ShardWorker shard) {
        for (int i = 0; i < shard.rows(); i++) {
            actor.deliver(samples, storage.newest(shard.firstRow() + i), shard.actions(), i);
        }
        shard.submit();
    }

    private int list(List<Source> sources) {
        int count = 0;
        for (int source = 0; source < sources.size(); source++) {
            ShardWorker shard = sources.get(source).shard;
            for (int row = shard.firstRow(); row < shard.firstRow() + shard.rows(); row++) {
                streams[count] = streamsByRow[row];
                slots[count++] = storage.newest(row);
            }
        }
        return count;
    }
}
