package dev.canter.trainer.folder;

import dev.canter.common.files.OutputFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Gives each run that names one {@code tensorboard_dir} a folder of its own, since a new event file makes TensorBoard
 * forget the earlier points in its folder. The first run gets the named folder, and the others a folder in it. A marker
 * file holds the owner's run id and path.
 */
final class TensorBoardFolder {
    private static final String MARKER = ".canter-run";

    private final Path named;
    private final Path run;
    private final String runId;

    TensorBoardFolder(Path named, Path run, String runId) {
        this.named = named;
        this.run = run;
        this.runId = runId;
    }

    /** The folder that the run has claimed, or else a free one. It writes nothing. */
    Path find() {
        return owned().orElseGet(this::freeSubfolder);
    }

    /**
     * Marks a folder as the run's, and returns it.
     *
     * @param wroteHereBefore whether the run is resumed with the same setting. Format 1 has no markers, so Canter's
     *     event files without one are then the run's own.
     */
    Path claim(boolean wroteHereBefore) throws IOException {
        var marker = OutputFiles.Content.of(runId + "\n" + RealPaths.of(run));
        Optional<Path> owned = owned();
        if (owned.isPresent()) {
            // The run may have moved since.
            OutputFiles.write(owned.get().resolve(MARKER), _ -> true, marker);
            return owned.get();
        }
        boolean free = eventFiles(named).allMatch(name -> wroteHereBefore && name.endsWith(".canter"));
        Path folder = free ? named : freeSubfolder();
        while (!OutputFiles.writeIfAbsent(folder.resolve(MARKER), marker)) folder = freeSubfolder();
        return folder;
    }

    /** The names of the files in a folder that TensorBoard reads. */
    static Stream<String> eventFiles(Path folder) {
        return names(folder).filter(name -> name.contains("tfevents"));
    }

    private static Stream<String> names(Path folder) {
        return Stream.of(Objects.requireNonNullElse(folder.toFile().list(), new String[0]));
    }

    private Optional<Path> owned() {
        return Stream.concat(Stream.of(named), names(named).sorted().map(named::resolve))
                .filter(this::isOwned)
                .findFirst();
    }

    /** A copy of a run has its id too, so the id counts only if the run is at the marked path, or no longer there. */
    private boolean isOwned(Path folder) {
        try {
            String[] idAndPath = Files.readString(folder.resolve(MARKER)).split("\n", 2);
            if (idAndPath.length < 2 || !idAndPath[0].equals(runId)) return false;
            Path owner = Path.of(idAndPath[1]);
            return RealPaths.same(owner, run) || !Manifest.runId(owner).equals(Optional.of(runId));
        } catch (IOException unmarked) {
            return false;
        }
    }

    private Path freeSubfolder() {
        String name = RealPaths.of(run).getFileName() + "-" + runId;
        Path folder = named.resolve(name);
        for (int number = 2; Files.exists(folder.resolve(MARKER), LinkOption.NOFOLLOW_LINKS); number++) {
            folder = named.resolve(name + "-" + number);
        }
        return folder;
    }
}
