package dev.canter.env.guard;

import dev.canter.common.files.OutputFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts a dump and its side files in a folder that other shards, processes and ranks may be writing to. */
final class DumpFiles {
    private static final String SUFFIX = ".npz";
    private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern("yyyyMMdd_HHmmss", Locale.ROOT);

    private DumpFiles() {}

    static Path write(Path folder, PendingDump evidence, int[] badRows) throws IOException {
        evidence.arrays()
                .put(
                        Entries.BAD_ROWS,
                        NpyArray.of(Arrays.stream(badRows).asLongStream().toArray()));
        String stem =
                "nan_dump_" + STAMP.format(evidence.time().atZone(ZoneId.systemDefault())) + "_step" + evidence.step();
        var content = new ByteArrayOutputStream();
        Npz.write(content, evidence.arrays());
        for (int attempt = 1; ; attempt++) {
            Path file = folder.toAbsolutePath().resolve(stem + (attempt == 1 ? "" : "_" + attempt) + SUFFIX);
            if (!OutputFiles.writeIfAbsent(file, OutputFiles.Content.of(content.toByteArray()))) continue;
            addSideFiles(file, evidence.model());
            return file;
        }
    }

    private static void addSideFiles(Path file, Optional<Path> model) {
        try {
            if (model.filter(Files::isRegularFile).isPresent()) {
                OutputFiles.writeIfAbsent(
                        modelCopy(file, model.get().toString()), OutputFiles.Content.copyOf(model.get()));
            }
            OutputFiles.link(
                    file.resolveSibling("nan_dump_latest" + SUFFIX), Objects.requireNonNull(file.getFileName()));
        } catch (IOException | UnsupportedOperationException _) {
            // The dump is whole without them.
        }
    }

    /** Where the copy of a dump's model lies. */
    static Path modelCopy(Path dump, String model) {
        Matcher extension = Pattern.compile("\\.\\w{1,16}$").matcher(model);
        String stem = String.valueOf(dump.getFileName()).replaceFirst("\\.npz$", "");
        return dump.resolveSibling(stem + "_model" + (extension.find() ? extension.group() : ""));
    }
}
