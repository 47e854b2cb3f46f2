package dev.canter.trainer;

import dev.canter.common.BadInputException;
import dev.canter.common.ParallelFor;
import dev.canter.common.cpu.CpuConfinement;
import dev.canter.env.space.EnvSpec;
import dev.canter.policy.agent.AgentManager;
import dev.canter.policy.agent.AgentSetup;
import dev.canter.policy.agent.internal.AgentLayout;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.compute.ComputeBackend;
import dev.canter.policy.deploy.TrainedPolicy;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.config.RunConfig;
import dev.canter.trainer.ranks.RankConnection;
import dev.canter.trainer.run.CloseStack;
import dev.canter.trainer.run.RunPlan;
import dev.canter.trainer.run.RunProgress;
import dev.canter.trainer.watch.SimulatorWatch;

/**
 * The agent of one rank, with the threads that it computes on and the progress that its schedules follow. It is built
 * before the environments and the reports, since building it can still refuse the settings.
 */
record RankAgent(AgentManager manager, ParallelFor pool, RunProgress progress) {
    /** Creates or restores the agent. Afterwards all ranks have the weights of rank 0. */
    static RankAgent build(RunPlan plan, RankConnection ranks, CloseStack resources) {
        Config config = plan.config();
        RunConfig run = config.run();
        RunProgress progress = plan.savedProgress();
        resources.push(CpuConfinement.to(config.env().cpuIds()));
        var pool = new ParallelFor(run.threadCount());
        resources.push(SimulatorWatch.closer(pool));
        var setup = new AgentSetup(
                plan.network(),
                config.ppo(),
                run.numEnvironments(),
                run.seed(),
                pool,
                ranks,
                progress::fraction,
                AgentSetup.LINEAR_DECAY);
        ComputeBackend backend = plan.device().backend();
        AgentManager manager = plan.trainer().createAgent(config, setup.withBackend(backend));
        backend.requireUsed("rl.agent.type = " + config.agent().type());
        // Refuses an agent that asks for several agents in a row, also under a trainer that does not check this itself.
        AgentLayout.of(manager);
        plan.checkpoint().ifPresent(state -> {
            manager.loadResumeState(state);
            requireSameSpaces(state, plan.spec());
        });
        plan.initialWeights().ifPresent(initial -> initial.weights().applyTo(manager.policy()));

        var agent = new RankAgent(manager, pool, progress);
        if (ranks.isLeader()) {
            // The weights are serialised with one rank too, so that a network that cannot be stored fails at start-up.
            ranks.broadcastCheckpoint(agent.weights());
        } else {
            manager.policy().load(ranks.receiveCheckpoint());
        }
        return agent;
    }

    /** Other action bounds or reordered groups would fit the saved weights, but give them another meaning. */
    private static void requireSameSpaces(Checkpoint state, EnvSpec now) {
        EnvSpec trained = TrainedPolicy.environmentOf(state).orElse(now);
        if (trained.observations().equals(now.observations())
                && trained.actions().equals(now.actions())) return;
        throw new BadInputException(state.source() + " was trained on observations " + trained.observations()
                + " and actions " + trained.actions() + ", but the environment now has " + now.observations()
                + " and " + now.actions() + "; restore its spaces to resume, or start a new run with"
                + " policy.pretrained_weights");
    }

    /** The policy's weights and input statistics. */
    Checkpoint weights() {
        var checkpoint = new Checkpoint();
        manager.saveCheckpoint(checkpoint);
        return checkpoint;
    }
}
