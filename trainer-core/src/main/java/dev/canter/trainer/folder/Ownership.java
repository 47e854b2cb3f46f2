package dev.canter.trainer.folder;

import dev.canter.common.BadInputException;
import dev.canter.reporting.files.RunFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Keeps a run from writing over the files of another run, or of something that is no run. */
public final class Ownership {
    private Ownership() {}

    /**
     * Checks that the folder is free, or this run's.
     *
     * @param resumedRun the id in the state that is being resumed, if one is
     */
    public static void require(RunFolder folder, Optional<String> resumedRun) {
        if (resumedRun.isPresent() && !folder.checkpointsMoved()) return;
        Optional<String> owner = Manifest.runId(folder.path());
        if (owner.isEmpty()) {
            if (resumedRun.isEmpty() || !folder.isLinked()) requireFree(folder);
        } else if (resumedRun.isEmpty()) {
            requireNoLostCheckpoints(folder);
        } else if (!owner.equals(resumedRun)
                && (hasMetrics(folder)
                        || RunFolder.at(folder.path()).checkpoints().hasResumeState())
                && !folder.isLinked()) {
            throw new BadInputException(
                    "checkpoint_folder = " + folder.checkpoints().path()
                            + " holds another run than " + folder.path()
                            + "; leave the setting out, or choose the run folder that belongs to it");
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
        for (Path file : List.of(folder.settings(), path.resolve(RunFiles.METRICS), path.resolve(RunFiles.MANIFEST))) {
            // A run that was killed or refused before it wrote its manifest leaves only empty files.
            if (file.toFile().length() > 0) {
                throw new BadInputException(path + " is not a run folder, and training would overwrite " + file
                        + "; choose a new or empty folder");
            }
        }
    }
}
