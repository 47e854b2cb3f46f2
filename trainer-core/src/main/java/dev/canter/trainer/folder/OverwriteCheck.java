package dev.canter.trainer.folder;

import dev.canter.common.BadInputException;
import dev.canter.reporting.files.RunFiles;
import dev.canter.reporting.worker.Reporter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps a run from writing over the files of another run, or over a user's own files. */
public final class OverwriteCheck {
    private OverwriteCheck() {}

    /**
     * Checks that the folder is free, or this run's.
     *
     * @param resumedRun the run id in the state that is being resumed, if any
     */
    public static void require(RunFolder folder, Optional<String> resumedRun) {
        Optional<String> owner = Manifest.runId(folder.path());
        boolean checkpointsBelongHere = !folder.checkpointsMoved() || folder.isLinked();
        if (owner.isEmpty()) {
            boolean lostItsManifest = resumedRun.isPresent() && checkpointsBelongHere && RunFiles.isRun(folder.path());
            if (!lostItsManifest) requireFree(folder);
        } else if (resumedRun.isEmpty()) {
            requireNoLostCheckpoints(folder);
        } else if (!owner.equals(resumedRun)
                && (hasMetrics(folder)
                        || (!checkpointsBelongHere
                                && RunFolder.at(folder.path()).checkpoints().hasResumeState()))) {
            throw new BadInputException(folder.checkpoints().path() + " holds another run than " + folder.path()
                    + "; give this run's own checkpoint_folder, or choose the run folder that belongs to that one");
        }
    }

    /** A run saves before its first update, so metrics with no resume state mean that files have gone. */
    private static void requireNoLostCheckpoints(RunFolder folder) {
        if (!hasMetrics(folder) || folder.checkpoints().hasResumeState()) return;
        throw new BadInputException("the run in " + folder.path() + " has no checkpoints in "
                + folder.checkpoints().path() + ", and starting again would overwrite its " + RunFiles.METRICS
                + "; put them back, say where they are with checkpoint_folder, or train in another folder");
    }

    private static boolean hasMetrics(RunFolder folder) {
        return folder.path().resolve(RunFiles.METRICS).toFile().length() > 0;
    }

    private static void requireFree(RunFolder folder) {
        Path path = folder.path();
        List<Path> files = new ArrayList<>(
                List.of(folder.settings(), path.resolve(RunFiles.METRICS), path.resolve(RunFiles.MANIFEST)));
        // A run that was killed before it wrote its manifest has a status file, and may have written the files below.
        if (!hasStatus(path)) {
            Stream.of(RunFiles.PAGE, RunFiles.STATUS, RunFolder.LOG, RunFolder.STOP)
                    .forEach(name -> files.add(path.resolve(name)));
            Path events = path.resolve(RunFolder.EVENTS);
            TensorBoardFolder.eventFiles(events).forEach(name -> files.add(events.resolve(name)));
        }
        for (Path file : files) {
            if (file.toFile().length() > 0) {
                throw new BadInputException(path + " is not a run folder, and training would overwrite " + file
                        + "; choose a new or empty folder");
            }
        }
        if (new CheckpointFolder(path).hasResumeState()
                && !RealPaths.same(path, folder.checkpoints().path())) {
            throw new BadInputException(path + " holds checkpoints, and is not a run folder; to resume their run, give"
                    + " its own folder, or name this one with checkpoint_folder");
        }
    }

    private static boolean hasStatus(Path path) {
        try {
            return Reporter.statusOf(path).isPresent();
        } catch (IOException unreadable) {
            return false;
        }
    }
}
