package dev.canter.trainer.workers;

import dev.canter.common.files.OutputFiles;
import dev.canter.env.secrets.SecretFilter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * Writes the output of a worker process to a file, with secrets removed. At 1 MB the file is moved to {@code <name>.1},
 * replacing the one before. After an error the output is discarded, so that a read-only run can still be evaluated.
 */
final class WorkerLog implements Consumer<byte[]> {
    private static final long FILE_BYTES = 1 << 20;

    private final Path file;
    private boolean failed;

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
        byte[] bytes = SecretFilter.redactOutput(lines);
        try {
            if (file.toFile().length() + bytes.length > FILE_BYTES) {
                OutputFiles.duplicate(file, Path.of(file + ".1"), _ -> true);
                OutputFiles.delete(file, _ -> true);
            }
            try (OutputStream out = Channels.newOutputStream(OutputFiles.append(file, /* mustBeNew= */ false))) {
                out.write(bytes);
            }
        } catch (IOException e) {
            // Throwing would end the thread that reads the worker's output, and the worker would block on a full pipe.
            failed = true;
        }
    }
}
