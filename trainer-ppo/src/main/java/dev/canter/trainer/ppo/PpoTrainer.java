package dev.canter.trainer.ppo;

import dev.canter.common.BadInputException;
import dev.canter.common.ParallelFor;
import dev.canter.policy.agent.internal.AgentLayout;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.learning.RolloutStorage;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.spi.ShardWorker;
import dev.canter.trainer.spi.Trainer;
import dev.canter.trainer.spi.TrainerContext;
import dev.canter.trainer.support.CollectionTimes;
import dev.canter.trainer.support.ShardGroups;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The lock-step trainer. It collects the same number of steps from every environment, unless other ranks finish first
 * and cut the rollout short. The policy does not change during a rollout, so threads do not synchronise: each takes its
 * own shards through all steps.
 */
public class PpoTrainer extends Trainer {
    private final RolloutStorage storage;
    private final RecurrentStates states;
    private final Preemption preemption;
    private final List<Lane> lanes = new ArrayList<>();
    private final AtomicBoolean failed = new AtomicBoolean();
    private final ParallelFor.Task collectLane = this::collectLane;

    public PpoTrainer(TrainerContext context) {
        super(context);
        Config config = context.config();
        if (!(context.agent().storage() instanceof RolloutStorage rolloutStorage)) {
            throw new BadInputException("rl.agent.type = " + config.agent().type()
                    + ", but the lock-step trainer needs an agent whose storage is a "
                    + RolloutStorage.class.getName());
        }
        storage = rolloutStorage;
        AgentLayout layout = AgentLayout.of(context.agent());
        int steps = config.ppo().numSteps();
        states = new RecurrentStates(storage, layout.trajectories(config.run().numEnvironments()), steps);
        preemption = new Preemption(context.ranks(), config.ddppo(), steps);

        int buffers = context.agent().bufferCount();
        int threads = Math.min(context.pool().threads(), context.workers().size() / buffers);
        List<List<ShardWorker>> shardsByLane = ShardGroups.split(context.workers(), threads);
        for (List<ShardWorker> laneShards : shardsByLane) {
            List<Cohort> cohorts = ShardGroups.split(laneShards, buffers).stream()
                    .map(shards -> new Cohort(shards, context, layout, storage, states))
                    .toList();
            lanes.add(new Lane(cohorts, new CollectionTimes(context.recorder(), shardsByLane.size())));
        }
    }

    @Override
    protected long collect() {
        preemption.beginRollout();
        context.pool().run(lanes.size(), collectLane);
        preemption.endRollout();
        storage.endRollout(states::stepsTaken);
        return states.totalSteps();
    }

    private void collectLane(int lane, int thread) {
        try {
            lanes.get(lane).collect(preemption, failed);
        } catch (RuntimeException | Error e) {
            failed.set(true);
            throw e;
        }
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
}
