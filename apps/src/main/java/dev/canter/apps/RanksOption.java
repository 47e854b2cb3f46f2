package dev.canter.apps;

import dev.canter.common.BadInputException;
import dev.canter.common.validation.Problems;
import dev.canter.trainer.Training;
import dev.canter.transport.ranks.LaunchException;
import dev.canter.transport.ranks.LocalRanks;
import dev.canter.transport.ranks.RankPlacement;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --ranks} option, and what a command must know about the ranks before training starts. */
final class RanksOption {
    @Option(
            names = "--ranks",
            paramLabel = "N",
            description = "Trains in N processes on this machine; by default in those of mpirun or srun, or alone.")
    private @Nullable Integer count;

    Training.Builder applyTo(Training.Builder training) {
        if (count == null) return training;
        new Problems().atLeast("--ranks", count, 1).throwIfAny();
        return training.ranks(count);
    }

    int size() {
        return count != null ? count : launch().map(RankPlacement::size).orElse(1);
    }

    /** Whether this process is rank 0, the only one that prints. */
    boolean isRankZero() {
        return !LocalRanks.wasStarted() && launch().map(RankPlacement::rank).orElse(0) == 0;
    }

    /** The rank and size that mpirun or srun has given this process, if one of them started it. */
    Optional<RankPlacement> launch() {
        try {
            return count != null && count == 1 ? Optional.empty() : RankPlacement.detect(System.getenv());
        } catch (LaunchException e) {
            throw new BadInputException(String.valueOf(e.getMessage()), e);
        }
    }
}
