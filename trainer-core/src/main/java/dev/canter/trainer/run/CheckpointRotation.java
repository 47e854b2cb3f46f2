package dev.canter.trainer.run;

import static dev.canter.common.files.Replaceable.IN_LOCKED_FOLDER;

import dev.canter.common.files.OutputFiles;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.CheckpointFile;
import dev.canter.trainer.config.RunConfig;
import dev.canter.trainer.folder.CheckpointFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Writes a run's checkpoints in an order that survives a kill at any moment. The resume state comes last, so a resume
 * writes again any file that it does not count yet. Old files are deleted only after the new ones are written.
 */
public final class CheckpointRotation {
    private final CheckpointFolder folder;
    private final int keep;
    private final BestPolicy best;
    private long count;
    private long lastStep;
    private boolean latestIsWhole;
    private boolean latestHoldsSecrets;

    /** {@code latestIsWhole} says whether the resume state on disk is sound, and so may become the previous one. */
    public CheckpointRotation(
            CheckpointFolder folder, RunConfig config, BestPolicy best, LoopState from, boolean latestIsWhole) {
        this.folder = folder;
        this.best = best;
        this.latestIsWhole = latestIsWhole;
        keep = config.keepCheckpoints() < 0 ? Integer.MAX_VALUE : Math.max(1, config.keepCheckpoints());
        count = from.checkpoints();
        lastStep = from.checkpointStep();
    }

    /** Keeps the resume state that is now on disk, which holds secrets, from becoming the previous one. */
    public void neverCopyLatest() {
        latestHoldsSecrets = true;
    }

    /** How many numbered checkpoints have been written. */
    public long count() {
        return count;
    }

    /** The step of the last numbered checkpoint, or -1. */
    public long lastStep() {
        return lastStep;
    }

    /** Writes the next numbered checkpoint, which until there is a score also serves as the best. */
    public List<Path> writeNumbered(Checkpoint policy, long step) throws IOException {
        setAsideOutdatedBest();
        Path file = folder.numbered(count);
        CheckpointFile.write(policy, file);
        count++;
        lastStep = step;
        if (best.hasScore()) return List.of(file);
        OutputFiles.duplicate(file, folder.best(), IN_LOCKED_FOLDER);
        return List.of(file, folder.best());
    }

    /** Writes the best policy if it has changed, and then the resume state. */
    public List<Path> writeResumeState(Checkpoint state) throws IOException {
        setAsideOutdatedBest();
        List<Path> written = new ArrayList<>();
        Optional<Checkpoint> improved = best.takeUnsaved();
        if (improved.isPresent()) {
            CheckpointFile.write(improved.get(), folder.best());
            written.add(folder.best());
        }
        if (latestHoldsSecrets) {
            CheckpointFile.write(state, folder.previous());
        } else if (latestIsWhole && Files.exists(folder.latest())) {
            OutputFiles.duplicate(folder.latest(), folder.previous(), IN_LOCKED_FOLDER);
        }
        CheckpointFile.write(state, folder.latest());
        latestIsWhole = true;
        latestHoldsSecrets = false;
        written.add(folder.latest());
        if (count > keep) {
            for (long number : folder.numbers()) {
                if (number < count - keep) OutputFiles.delete(folder.numbered(number), IN_LOCKED_FOLDER);
            }
        }
        return written;
    }

    private void setAsideOutdatedBest() throws IOException {
        if (!best.takeFileIsOutdated() || !Files.exists(folder.best())) return;
        Path former = OutputFiles.freeName(folder.formerBest());
        OutputFiles.duplicate(folder.best(), former, IN_LOCKED_FOLDER);
        Path newest = folder.numbered(count - 1);
        if (Files.exists(newest)) {
            OutputFiles.duplicate(newest, folder.best(), IN_LOCKED_FOLDER);
        } else {
            OutputFiles.delete(folder.best(), IN_LOCKED_FOLDER);
        }
    }
}
