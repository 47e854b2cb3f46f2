package dev.canter.trainer.spi;

import dev.canter.common.ParallelFor;
import dev.canter.policy.agent.AgentManager;
import dev.canter.reporting.Recorder;
import dev.canter.trainer.config.Config;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * The parts of a run that a trainer works with, on one rank.
 *
 * @param workers the shards in row order, each at an observation to act on
 * @param updates how many updates the run has made, also before a resume
 * @param episodesContinue whether a resume found the environments in the middle of their episodes
 */
public record TrainerContext(
        Config config,
        AgentManager agent,
        List<ShardWorker> workers,
        ParallelFor pool,
        Peers ranks,
        EpisodeLedger episodes,
        Recorder recorder,
        LongSupplier updates,
        boolean episodesContinue) {
    public TrainerContext {
        workers = List.copyOf(workers);
    }

    /** The number of one of this rank's rows among the rows of all ranks. Random streams are seeded with it. */
    public int globalRow(int row) {
        return ranks.rank() * config.run().numEnvironments() + row;
    }
}
