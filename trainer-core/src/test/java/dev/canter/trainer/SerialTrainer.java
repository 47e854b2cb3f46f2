package dev.canter.trainer;

import dev.canter.common.RandomStream;
import dev.canter.env.EnvState;
import dev.canter.env.Outcome;
import dev.canter.policy.Actor;
import dev.canter.policy.Samples;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.learning.RolloutStorage;
import dev.canter.trainer.spi.ShardWorker;
import dev.canter.trainer.spi.Trainer;
import dev.canter.trainer.spi.TrainerContext;
import dev.canter.trainer.spi.TrainerFactory;
import java.util.random.RandomGenerator;

/** A small trainer on one thread, on which the tests of this module run the lifecycle. */
public class SerialTrainer extends Trainer {
    /** Registers it as {@code serial}. */
    public static final class Factory implements TrainerFactory {
        @Override
        public String name() {
            return "serial";
        }

        @Override
        public Trainer create(TrainerContext context) {
            return new SerialTrainer(context);
        }
    }

    /** Registers, as {@code stateful}, one that saves state of its own. */
    public static final class StatefulFactory implements TrainerFactory {
        @Override
        public String name() {
            return "stateful";
        }

        @Override
        public Trainer create(TrainerContext context) {
            return new SerialTrainer(context) {
                @Override
                public void save(Checkpoint checkpoint) {
                    checkpoint.put("stateful.note", "saved");
                }
            };
        }
    }

    private final RolloutStorage storage;
    private final Experience experience;
    private final Samples samples;
    private final Actor actor;

    SerialTrainer(TrainerContext context) {
        super(context);
        storage = (RolloutStorage) context.agent().storage();
        experience = storage.experience();
        samples = experience.samples();
        actor = context.agent().policy().newActor(context.config().run().numEnvironments());
    }

    @Override
    protected long collect() {
        int steps = context.config().ppo().numSteps();
        for (ShardWorker shard : context.workers()) {
            RandomGenerator[] random = streams(shard);
            for (int step = 0; step < steps; step++) {
                int[] slots = observe(shard, step);
                actor.sampleAndValue(samples, slots, slots.length, random);
                for (int row = 0; row < slots.length; row++) actor.deliver(samples, slots[row], shard.actions(), row);
                shard.submit();
                EnvState state = shard.await();
                for (int row = 0; row < slots.length; row++) record(shard, state, row, slots[row]);
            }
            actor.value(samples, observe(shard, steps), shard.rows());
        }
        storage.endRollout(steps);
        return (long) steps * context.config().run().numEnvironments();
    }

    @Override
    public void load(Checkpoint checkpoint) {
        if (!context.episodesContinue()) storage.forgetEpisodes();
    }

    /** Drawn from the update's number, so that a resume has none to restore. */
    private RandomGenerator[] streams(ShardWorker shard) {
        long seed = context.config().run().seed();
        RandomStream[] streams = new RandomStream[shard.rows()];
        for (int row = 0; row < streams.length; row++) {
            streams[row] = new RandomStream(seed, RandomStream.Purpose.ACTIONS, 0);
            streams[row].reseed(
                    seed,
                    RandomStream.Purpose.ACTIONS,
                    context.globalRow(shard.firstRow() + row),
                    context.updates().getAsLong());
        }
        return streams;
    }

    private int[] observe(ShardWorker shard, int step) {
        int[] slots = new int[shard.rows()];
        for (int row = 0; row < slots.length; row++) {
            slots[row] = storage.slot(shard.firstRow() + row, step);
            samples.observations().copyRows(slots[row], shard.await().observations(), row, 1);
        }
        return slots;
    }

    private void record(ShardWorker shard, EnvState state, int row, int slot) {
        Outcome outcome = state.outcome(row);
        experience.record(slot, state.reward(row), state.duration(row), outcome);
        context.episodes().record(shard, state, row);
        if (outcome != Outcome.TRUNCATED) return;
        // An episode that was only cut short has a future, which its last observation stands for.
        int spare = storage.spareSlot(shard.firstRow() + row);
        samples.observations().copyRows(spare, state.finalObservations(), row, 1);
        actor.value(samples, new int[] {spare}, 1);
        experience.finalValues()[slot] = samples.values()[spare];
    }
}
