package dev.canter.trainer.ranks;

import dev.canter.common.BadInputException;
import dev.canter.common.files.OutputFiles;
import dev.canter.common.internal.Problems;
import dev.canter.trainer.config.DdppoConfig;
import dev.canter.trainer.config.RunConfig;
import dev.canter.trainer.config.Settings;
import dev.canter.trainer.folder.RunFolder;
import dev.canter.trainer.workers.MachineResources;
import dev.canter.transport.ranks.Deadlines;
import dev.canter.transport.ranks.Launch;
import dev.canter.transport.ranks.LaunchException;
import dev.canter.transport.ranks.LocalRanks;
import dev.canter.transport.ranks.MpiRanks;
import dev.canter.transport.ranks.RankFailure;
import dev.canter.transport.ranks.RankGroup;
import java.nio.file.Path;
import java.util.Optional;

/** How the ranks of a run come together: started here, started by a launcher, or already joined by the caller. */
public sealed interface RankLauncher {
    /** The most ranks that are started on one machine. */
    int MAX_LOCAL_RANKS = 256;

    /** The ranks of the launcher that started this process, if one did; otherwise this process alone. */
    static RankLauncher launched() {
        if (LocalRanks.wasStarted()) return new Local(0);
        return detect().<RankLauncher>map(Launched::new).orElseGet(Alone::new);
    }

    /** So many ranks, whatever the environment says. */
    static RankLauncher of(int ranks) {
        new Problems()
                .require(
                        ranks >= 1 && ranks <= MAX_LOCAL_RANKS,
                        "the number of ranks",
                        ranks,
                        "from 1 to " + MAX_LOCAL_RANKS + (ranks > 0 ? "; start more with mpirun or srun" : ""))
                .throwIfAny();
        if (ranks == 1) return new Alone();
        if (LocalRanks.wasStarted()) return new Local(ranks);
        Optional<Launch> launch = detect();
        if (launch.isEmpty()) return new Local(ranks);
        if (launch.get().size() == ranks) return new Launched(launch.get());
        throw new BadInputException(ranks + " ranks are asked for, but this is already one of "
                + launch.get().size() + " (" + launch.get().origin() + "); leave out --ranks, or the launcher");
    }

    private static Optional<Launch> detect() {
        try {
            return Launch.detect(System.getenv());
        } catch (LaunchException e) {
            throw new BadInputException(String.valueOf(e.getMessage()), e);
        }
    }

    /** The place of a process that has its machine to itself. */
    static Launch alone() {
        return onThisMachine(0, 1, "");
    }

    private static Launch onThisMachine(int rank, int size, String origin) {
        return new Launch(rank, size, size, Math.max(1, Runtime.getRuntime().availableProcessors() / size), origin, "");
    }

    /** What all ranks know before they meet, and no other launch shares; it names a new run's folder. */
    default Optional<String> attempt() {
        return Optional.empty();
    }

    /**
     * Returns once all ranks are there.
     *
     * @throws LaunchException if they cannot be connected
     * @throws RankFailure if one does not come
     */
    RankConnection assemble(Settings settings, RunFolder folder);

    /** One rank. */
    record Alone() implements RankLauncher {
        @Override
        public RankConnection assemble(Settings settings, RunFolder folder) {
            return new RankConnection(new Solo(), alone());
        }
    }

    /** Copies of this program on this machine, over shared memory. */
    record Local(int ranks) implements RankLauncher {
        @Override
        public RankConnection assemble(Settings settings, RunFolder folder) {
            Deadlines deadlines = RankConnection.deadlines(DdppoConfig.of(settings));
            RankGroup group = LocalRanks.wasStarted() ? LocalRanks.follow(deadlines) : lead(settings, deadlines);
            return new RankConnection(
                    group, onThisMachine(group.rank(), group.size(), "started here, over shared memory"));
        }

        private RankGroup lead(Settings settings, Deadlines deadlines) {
            MachineResources.requireRoomForRanks(ranks, 0);
            Path shared = MachineResources.sharedFolder(
                    settings.text("env.shared_memory_folder").orElse(RunConfig.AUTO));
            return LocalRanks.lead(ranks, JvmCommandLine.builder(), shared, deadlines);
        }
    }

    /** The processes of {@code mpirun} or {@code srun}, over Open MPI. */
    record Launched(Launch launch) implements RankLauncher {
        @Override
        public Optional<String> attempt() {
            return Optional.of(launch.attempt());
        }

        @Override
        public RankConnection assemble(Settings settings, RunFolder folder) {
            Deadlines deadlines = RankConnection.deadlines(DdppoConfig.of(settings));
            Runnable tidy = () -> {
                // Either goes only if it is empty, as it is after settings that were refused.
                if (OutputFiles.deleteIfEmpty(folder.heartbeats())) OutputFiles.deleteIfEmpty(folder.path());
            };
            try {
                var team = new RankConnection(MpiRanks.join(launch, folder.heartbeats(), deadlines), launch);
                team.afterClosing(tidy);
                return team;
            } catch (LaunchException e) {
                tidy.run();
                throw e;
            }
        }
    }

    /** A group of the caller's, on this machine. */
    record Joined(RankGroup group) implements RankLauncher {
        @Override
        public RankConnection assemble(Settings settings, RunFolder folder) {
            return new RankConnection(group, onThisMachine(group.rank(), group.size(), "joined by the caller"));
        }
    }
}
