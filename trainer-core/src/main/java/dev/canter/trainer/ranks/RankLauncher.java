package dev.canter.trainer.ranks;

import dev.canter.common.BadInputException;
import dev.canter.common.files.OutputFiles;
import dev.canter.common.validation.Problems;
import dev.canter.trainer.config.DdppoConfig;
import dev.canter.trainer.config.RunConfig;
import dev.canter.trainer.config.Settings;
import dev.canter.trainer.folder.RunFolder;
import dev.canter.trainer.workers.MachineResources;
import dev.canter.transport.ranks.Deadlines;
import dev.canter.transport.ranks.LaunchException;
import dev.canter.transport.ranks.LocalRanks;
import dev.canter.transport.ranks.MpiRanks;
import dev.canter.transport.ranks.RankFailure;
import dev.canter.transport.ranks.RankGroup;
import dev.canter.transport.ranks.RankPlacement;
import java.nio.file.Path;
import java.util.Optional;

/**
 * How the ranks of a run come together: started by this process, by {@code mpirun} or {@code srun}, or by the caller.
 */
public interface RankLauncher {
    /** The most ranks that are started on one machine. */
    int MAX_LOCAL_RANKS = 256;

    /** Trains in this process only. */
    RankLauncher ALONE = (_, _) -> new RankConnection(Optional.empty(), alone(), () -> {});

    /**
     * Returns once all ranks have joined.
     *
     * @throws BadInputException if they cannot be connected as they were launched
     * @throws RankFailure if one does not come
     */
    RankConnection connect(Settings settings, RunFolder folder);

    /**
     * An id that all ranks of one launch know before they connect, and that no other launch has. If the user names no
     * run folder, it becomes part of the new folder's name, so that all ranks choose the same one.
     */
    default Optional<String> launchId() {
        return Optional.empty();
    }

    /** The ranks of the launcher that started this process, if one did; otherwise this process alone. */
    static RankLauncher detect() {
        if (LocalRanks.wasStarted()) return local(0);
        return mpiPlacement().<RankLauncher>map(Mpi::new).orElse(ALONE);
    }

    /** This many ranks, on this machine unless a launcher has already started as many. */
    static RankLauncher of(int ranks) {
        Problems.check(
                ranks >= 1 && ranks <= MAX_LOCAL_RANKS,
                "the number of ranks",
                ranks,
                "from 1 to " + MAX_LOCAL_RANKS + (ranks > 0 ? "; start more with mpirun or srun" : ""));
        if (ranks == 1) return ALONE;
        Optional<RankPlacement> placement = LocalRanks.wasStarted() ? Optional.empty() : mpiPlacement();
        if (placement.isEmpty()) return local(ranks);
        if (placement.get().size() == ranks) return new Mpi(placement.get());
        throw new BadInputException(ranks + " ranks are asked for, but this is already one of "
                + placement.get().size() + " (" + placement.get().origin() + "); leave out --ranks, or the launcher");
    }

    /** A group on this machine that the caller has already joined. */
    static RankLauncher joined(RankGroup group) {
        return (_, _) -> onThisMachine(group, "joined by the caller");
    }

    /** The placement of a process that has its machine to itself. */
    static RankPlacement alone() {
        return localPlacement(0, 1, "");
    }

    /** Copies of this program, over shared memory. Rank 0 starts them, and they do not need the count. */
    private static RankLauncher local(int ranks) {
        return (settings, _) -> {
            Deadlines deadlines = RankConnection.deadlines(DdppoConfig.of(settings));
            try {
                RankGroup group =
                        LocalRanks.wasStarted() ? LocalRanks.follow(deadlines) : start(ranks, settings, deadlines);
                return onThisMachine(group, "started here, over shared memory");
            } catch (LaunchException e) {
                throw asBadInput(e);
            }
        };
    }

    private static RankGroup start(int ranks, Settings settings, Deadlines deadlines) {
        MachineResources.requireRoomForRanks(ranks, 0);
        Path shared = MachineResources.sharedFolder(
                settings.text("env.shared_memory_folder").orElse(RunConfig.AUTO));
        return LocalRanks.lead(ranks, JvmCommandLine.processBuilder(), shared, deadlines);
    }

    private static RankConnection onThisMachine(RankGroup group, String origin) {
        return new RankConnection(Optional.of(group), localPlacement(group.rank(), group.size(), origin), () -> {});
    }

    private static RankPlacement localPlacement(int rank, int size, String origin) {
        return new RankPlacement(
                rank, size, size, Math.max(1, Runtime.getRuntime().availableProcessors() / size), origin, "");
    }

    private static Optional<RankPlacement> mpiPlacement() {
        try {
            return RankPlacement.detect(System.getenv());
        } catch (LaunchException e) {
            throw asBadInput(e);
        }
    }

    private static BadInputException asBadInput(LaunchException e) {
        return new BadInputException(String.valueOf(e.getMessage()), e);
    }

    /** The processes of {@code mpirun} or {@code srun}, over Open MPI. */
    record Mpi(RankPlacement placement) implements RankLauncher {
        @Override
        public Optional<String> launchId() {
            return Optional.of(placement.attempt());
        }

        @Override
        public RankConnection connect(Settings settings, RunFolder folder) {
            Deadlines deadlines = RankConnection.deadlines(DdppoConfig.of(settings));
            // Only empty folders are removed, so this cleans up after refused settings and spares a real run.
            Runnable cleanUp = () -> {
                if (OutputFiles.deleteIfEmpty(folder.heartbeats())) OutputFiles.deleteIfEmpty(folder.path());
            };
            try {
                return new RankConnection(
                        Optional.of(MpiRanks.join(placement, folder.heartbeats(), deadlines)), placement, cleanUp);
            } catch (LaunchException e) {
                cleanUp.run();
                throw asBadInput(e);
            }
        }
    }
}
