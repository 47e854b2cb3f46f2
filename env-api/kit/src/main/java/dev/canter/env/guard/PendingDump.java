package dev.canter.env.guard;

import dev.canter.common.files.OutputFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A dump that is still in memory. It lacks only the list of bad rows, which can grow until it is written.
 *
 * @param model the simulator's model file, of which a copy goes beside the dump
 */
record PendingDump(Npz arrays, long step, Instant time, Optional<Path> model) {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyyMMdd_HHmmss", Locale.ROOT);

    /** Writes the dump under a name that is free, as other shards, processes and ranks may share the folder. */
    Path write(Path folder, int[] badRows) throws IOException {
        arrays.put(DumpKeys.BAD_ROWS, IntStream.of(badRows));
        var content = OutputFiles.Content.of(arrays.encode());
        String stem = "nan_dump_" + TIME.format(time.atZone(ZoneId.systemDefault())) + "_step" + step;
        Path file = folder.toAbsolutePath().resolve(stem + ".npz");
        for (int number = 2; !OutputFiles.writeIfAbsent(file, content); number++) {
            file = file.resolveSibling(stem + "_" + number + ".npz");
        }
        try {
            if (model.filter(Files::isRegularFile).isPresent()) {
                Path copy = modelCopy(file, model.get().toString());
                OutputFiles.writeIfAbsent(copy, OutputFiles.Content.copyOf(model.get()));
            }
            OutputFiles.link(file.resolveSibling("nan_dump_latest.npz"), Objects.requireNonNull(file.getFileName()));
        } catch (IOException | UnsupportedOperationException e) {
            // The dump is complete without the model's copy and the link.
        }
        return file;
    }

    /** The path of the model's copy: the dump's name, then {@code _model} and the model's extension. */
    static Path modelCopy(Path dump, String model) {
        Matcher extension = Pattern.compile("\\.\\w{1,16}$").matcher(model);
        String stem = String.valueOf(dump.getFileName()).replaceFirst("\\.npz$", "");
        return dump.resolveSibling(stem + "_model" + (extension.find() ? extension.group() : ""));
    }
}
