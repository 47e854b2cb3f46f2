package dev.canter.reporting.live;

import dev.canter.reporting.files.EventFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;

/**
 * Writes a TensorBoard event file from outside a training run, such as from an evaluator. It writes on the calling
 * thread, is not thread-safe, and needs no JVM option. TensorBoard follows only the newest file of a folder, so give
 * each open log a folder of its own.
 */
public final class ScalarLog implements Closeable {
    private final EventFile events;

    private ScalarLog(EventFile events) {
        this.events = events;
    }

    /** Starts a new file in the folder, beside any that are there. */
    public static ScalarLog open(Path tensorboardFolder) throws IOException {
        return new ScalarLog(EventFile.create(tensorboardFolder));
    }

    /** Writes values by tag; they are in the file on return. */
    public void write(long step, Map<String, Double> scalars) throws IOException {
        events.write(Instant.now(), step, scalars);
        events.flush();
    }

    /** Writes an image, given as the bytes of a colour PNG, JPEG or (animated) GIF. It is in the file on return. */
    public void writeImage(long step, String tag, int width, int height, byte[] encoded) throws IOException {
        events.writeImage(step, tag, width, height, encoded);
        events.flush();
    }

    @Override
    public void close() throws IOException {
        events.close();
    }
}
