package dev.canter.trainer.workers;

import dev.canter.common.files.OutputFiles;
import dev.canter.common.internal.Redactor;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Keeps the last megabytes that a worker process prints, without secrets, in a file and the one before it. */
final class WorkerLog implements Consumer<byte[]> {
    private static final long FILE_BYTES = 1 << 20;

    private final Path file;
    private boolean failed;

    /** Makes the file's folder. A failure only ends the log, so that a read-only run can still be evaluated. */
    WorkerLog(Path file) {
        this.file = file;
        try {
            OutputFiles.createFolders(file.resolveSibling(""));
        } catch (IOException e) {
            failed = true;
        }
    }

    @Override
    public void accept(byte[] lines) {
        if (failed) return;
        byte[] bytes = Redactor.redactOutput(lines);
        try {
            if (file.toFile().length() + bytes.length > FILE_BYTES) {
                OutputFiles.duplicate(file, Path.of(file + ".1"), _ -> true);
                OutputFiles.delete(file, _ -> true);
            }
            try (FileChannel out = OutputFiles.append(file)) {
                OutputFiles.Content.of(bytes).writeTo(out);
            }
        } catch (IOException e) {
            // The caller must go on reading the worker's output, or the worker would freeze.
            failed = true;
        }
    }
}
