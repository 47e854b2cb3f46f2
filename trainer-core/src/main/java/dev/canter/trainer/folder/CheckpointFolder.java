package dev.canter.trainer.folder;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.FileErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The paths of a run's checkpoint files. */
public record CheckpointFolder(Path path) {
    private static final Pattern NUMBERED = Pattern.compile("ckpt\\.(0|[1-9][0-9]{0,17})\\.safetensors");

    /** The resume state. */
    public Path latest() {
        return path.resolve("latest.safetensors");
    }

    /** The resume state before the latest, for when that one is found damaged. */
    public Path previous() {
        return path.resolve("previous.safetensors");
    }

    public Path best() {
        return path.resolve("best.safetensors");
    }

    /** Where the best policy is moved when a resume changes the task or the way of scoring. */
    public Path formerBest() {
        return path.resolve("former-best.safetensors");
    }

    public Path numbered(long number) {
        return path.resolve("ckpt." + number + ".safetensors");
    }

    /** The numbers of the checkpoints that are there, ascending. */
    public List<Long> numbers() {
        if (!Files.isDirectory(path)) return List.of();
        try (Stream<Path> files = Files.list(path)) {
            return files.map(file -> NUMBERED.matcher(String.valueOf(file.getFileName())))
                    .filter(Matcher::matches)
                    .map(name -> Long.valueOf(name.group(1)))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new BadInputException(
                    "cannot list " + path + ": " + FileErrors.reason(e) + "; check its permissions", e);
        }
    }

    /** Whether any checkpoint holds the result of training. */
    public boolean hasResults() {
        return Files.exists(best()) || !numbers().isEmpty();
    }

    public boolean hasResumeState() {
        return Files.exists(latest()) || Files.exists(previous());
    }
}
