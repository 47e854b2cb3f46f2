package dev.canter.trainer;

import dev.canter.common.ParallelFor;
import dev.canter.common.cpu.CpuConfinement;
import dev.canter.common.internal.Problems;
import dev.canter.policy.agent.AgentManager;
import dev.canter.policy.agent.AgentSetup;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.config.RunConfig;
import dev.canter.trainer.folder.CheckpointHeader;
import dev.canter.trainer.ranks.RankConnection;
import dev.canter.trainer.run.RunPlan;
import dev.canter.trainer.run.RunProgress;
import dev.canter.trainer.watch.SimulatorWatch;
import java.util.List;

/** A rank's agent, new or restored, with the same weights as all others. */
record Learner(RunProgress progress, ParallelFor pool, AgentManager agent) {
    /** Adds what must be closed to {@code resources}. */
    static Learner build(RunPlan plan, RankConnection team, List<AutoCloseable> resources) {
        Config config = plan.config();
        RunConfig run = config.run();
        RunProgress progress = plan.checkpoint()
                .map(CheckpointHeader::of)
                .map(stamp -> new RunProgress(run, stamp.steps(), stamp.updates()))
                .orElseGet(() -> new RunProgress(run, 0, 0));
        resources.add(CpuConfinement.to(config.env().cpuIds()));
        var pool = new ParallelFor(run.threadCount());
        resources.add(SimulatorWatch.closer(pool));
        AgentManager agent = plan.trainer()
                .createAgent(
                        config,
                        new AgentSetup(
                                plan.network(),
                                config.ppo(),
                                run.numEnvironments(),
                                run.seed(),
                                pool,
                                team,
                                progress::fraction,
                                AgentSetup.LINEAR_DECAY));
        new Problems()
                .require(
                        agent.maskShape().equals(List.of(1)),
                        "the mask shape of rl.agent.type",
                        agent.maskShape(),
                        "[1], as each row has one agent")
                .throwIfAny();
        var learner = new Learner(progress, pool, agent);
        plan.checkpoint().ifPresent(agent::loadResumeState);
        plan.checkpoint().ifPresent(state -> SavedSpaces.requireSame(state, plan.spec()));
        plan.pretrained().ifPresent(start -> start.weights().applyTo(agent.policy()));
        // Even alone: a network that cannot be stored is refused now, and not at the first save.
        Checkpoint leaders = team.share(learner::weights);
        if (!team.leads()) agent.policy().load(leaders);
        return learner;
    }

    Checkpoint weights() {
        var checkpoint = new Checkpoint();
        agent.saveCheckpoint(checkpoint);
        return checkpoint;
    }
}
