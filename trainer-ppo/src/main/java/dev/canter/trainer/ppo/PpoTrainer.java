package dev.canter.trainer.ppo;

import dev.canter.common.BadInputException;
import dev.canter.common.ParallelFor;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.learning.RolloutStorage;
import dev.canter.trainer.spi.Trainer;
import dev.canter.trainer.spi.TrainerContext;
import dev.canter.trainer.support.ShardGroups;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Collects the same number of steps from every environment, unless other ranks cut it short. Nothing that acting reads
 * changes during a rollout, so each thread takes its shards through all of it without meeting the others.
 */
public class PpoTrainer extends Trainer {
    private final RolloutStorage storage;
    private final RowStates states;
    private final Preemption preemption;
    private final List<Lane> lanes;
    private final AtomicBoolean failed = new AtomicBoolean();
    private final ParallelFor.Task collectLane = this::collectLane;

    public PpoTrainer(TrainerContext context) {
        super(context);
        if (!(context.agent().storage() instanceof RolloutStorage rollouts)) {
            throw new BadInputException("rl.agent.type = "
                    + context.config().agent().type() + ", but the lock-step trainer needs an agent whose storage is a "
                    + RolloutStorage.class.getName());
        }
        storage = rollouts;
        states = new RowStates(
                storage,
                context.config().run().numEnvironments(),
                context.config().ppo().numSteps());
        preemption = new Preemption(
                context.ranks(),
                context.config().ddppo(),
                context.config().ppo().numSteps());
        int buffers = context.agent().bufferCount();
        int threads = Math.min(context.pool().threads(), context.workers().size() / buffers);
        lanes = ShardGroups.split(context.workers(), threads).stream()
                .map(shards -> new Lane(
                        ShardGroups.split(shards, buffers).stream()
                                .map(set -> new Cohort(set, context, storage, states))
                                .toList(),
                        context.recorder()))
                .toList();
    }

    @Override
    protected long collect() {
        preemption.beginRollout();
        context.pool().run(lanes.size(), collectLane);
        preemption.endRollout();
        storage.endRollout(states::stepsTaken);
        long steps = 0;
        for (int row = 0; row < context.config().run().numEnvironments(); row++) steps += states.stepsTaken(row);
        return steps;
    }

    @Override
    public void save(Checkpoint checkpoint) {
        states.save(checkpoint);
    }

    @Override
    public void load(Checkpoint checkpoint) {
        if (context.episodesContinue()) {
            states.load(checkpoint);
        } else {
            storage.forgetEpisodes();
        }
    }

    private void collectLane(int lane, int worker) {
        try {
            lanes.get(lane).collect(preemption, lanes.size(), failed);
        } catch (RuntimeException | Error e) {
            failed.set(true);
            throw e;
        }
    }
}
