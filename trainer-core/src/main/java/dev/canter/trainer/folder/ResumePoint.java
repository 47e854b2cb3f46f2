package dev.canter.trainer.folder;

import dev.canter.common.BadInputException;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.CheckpointFile;
import dev.canter.policy.checkpoint.DamagedFileException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The newest resume state of a run that is not damaged.
 *
 * @param fallback what is wrong with {@code latest.safetensors}, if the previous file is used in its place
 */
public record ResumePoint(Checkpoint checkpoint, CheckpointHeader header, Optional<String> fallback) {
    public ResumePoint(Checkpoint checkpoint, Optional<String> fallback) {
        this(checkpoint, CheckpointHeader.of(checkpoint), fallback);
    }

    /**
     * Reads the resume state in a folder; empty if it has no checkpoints.
     *
     * @throws BadInputException if there are checkpoints but none to resume from
     */
    public static Optional<ResumePoint> find(CheckpointFolder folder) {
        List<String> faults = new ArrayList<>();
        for (Path file : List.of(folder.latest(), folder.previous())) {
            if (!Files.exists(file)) {
                faults.add(file + " is missing");
                continue;
            }
            try {
                return Optional.of(new ResumePoint(
                        CheckpointFile.readIfWhole(file), faults.stream().findFirst()));
            } catch (DamagedFileException e) {
                faults.add(file + " is damaged (" + e.getMessage() + ")");
            }
        }
        if (!folder.hasResumeState() && !folder.hasResults()) return Optional.empty();
        throw new BadInputException(
                String.join(" and ", faults) + "; put back a good copy of either, or train in another folder");
    }
}
