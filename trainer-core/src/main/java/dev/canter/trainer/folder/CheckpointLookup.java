package dev.canter.trainer.folder;

import dev.canter.common.BadInputException;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.CheckpointFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Finds the checkpoint for a path that a user gives: a file, a run folder or a checkpoint folder. */
public final class CheckpointLookup {
    private CheckpointLookup() {}

    /**
     * Reads a file, or the latest whole checkpoint of a run or checkpoint folder.
     *
     * @param notes takes a line about a damaged file that was skipped
     */
    public static Checkpoint open(Path runOrCheckpoint, Consumer<String> notes) {
        if (!Files.exists(runOrCheckpoint)) throw missing(runOrCheckpoint);
        if (!Files.isDirectory(runOrCheckpoint)) return CheckpointFile.read(runOrCheckpoint);
        CheckpointFolder folder = folderOf(runOrCheckpoint);
        List<Long> numbers = folder.numbers();
        if (!folder.hasResumeState() && !numbers.isEmpty()) {
            return CheckpointFile.read(folder.numbered(numbers.getLast()));
        }
        ResumePoint saved = ResumePoint.find(folder).orElseThrow(() -> missing(runOrCheckpoint));
        saved.fallback()
                .ifPresent(why ->
                        notes.accept(why + "; using " + saved.checkpoint().source()));
        return saved.checkpoint();
    }

    public static CheckpointFolder folderOf(Path runOrCheckpointFolder) {
        return RunFolder.around(runOrCheckpointFolder)
                .map(RunFolder::checkpoints)
                .orElseGet(() -> new CheckpointFolder(runOrCheckpointFolder));
    }

    public static BadInputException missing(Path path) {
        return new BadInputException("there is no run or checkpoint at " + path
                + "; give a folder that training has written to, or a .safetensors file in it");
    }
}
