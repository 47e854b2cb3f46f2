package dev.canter.reporting.worker;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.canter.reporting.Report;
import dev.canter.reporting.files.AppendFile;
import dev.canter.reporting.files.Json;
import dev.canter.reporting.files.RunFiles;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** {@code metrics.jsonl}: one JSON object for each update. */
public final class MetricsFile implements Closeable {

    private static final int BLOCK_BYTES = 4096;

    private final AppendFile file;
    private final StringWriter line = new StringWriter();

    /** Opens the file, cutting off the lines after {@code keep} and a half-written last one. */
    MetricsFile(Path runFolder, Position keep) throws IOException {
        Path path = runFolder.resolve(RunFiles.METRICS);
        long length = keep.step() < 0 ? 0 : lengthUpTo(path, keep);
        file = AppendFile.open(path);
        file.truncate(length);
    }

    /** Whether the last row of a run's file is that of this update. */
    public static boolean endsAt(Path runFolder, long step, long update) {
        Path path = runFolder.resolve(RunFiles.METRICS);
        try {
            long length = Files.size(path);
            return lengthUpTo(path, new Position(step, update)) == length
                    && lengthUpTo(path, new Position(step, update - 1)) < length;
        } catch (IOException missing) {
            return false;
        }
    }

    void write(Report report) throws IOException {
        line.getBuffer().setLength(0);
        try (JsonGenerator json = Json.FACTORY.createGenerator(line)) {
            json.writeStartObject();
            Position.of(report).writeFieldsTo(json);
            for (Map.Entry<String, Double> scalar : report.scalars().entrySet()) {
                writeScalar(json, scalar.getKey(), scalar.getValue());
            }
            json.writeEndObject();
        }
        file.append(line.append('\n').toString().getBytes(StandardCharsets.UTF_8));
    }

    private static void writeScalar(JsonGenerator json, String tag, double value) throws IOException {
        if (tag.equals("step") || tag.equals("update")) return;
        if (!Double.isFinite(value)) {
            json.writeNullField(tag);
        } else if (tag.equals(Tags.EPISODES)) {
            json.writeNumberField(tag, (long) value);
        } else {
            json.writeNumberField(tag, value);
        }
    }

    void flush() throws IOException {
        file.flush();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    /** Searches from the end, so that resuming a long run reads only what it cuts. */
    private static long lengthUpTo(Path path, Position keep) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
            long end = lineStart(file, file.length());
            while (end > 0) {
                long start = lineStart(file, end - 1);
                byte[] line = new byte[Math.toIntExact(end - start)];
                file.seek(start);
                file.readFully(line);
                if (isKept(new String(line, StandardCharsets.UTF_8), keep)) break;
                end = start;
            }
            return end;
        }
    }

    private static boolean isKept(String line, Position keep) {
        try {
            return !Position.read(Json.parse(line)).isAfter(keep);
        } catch (IOException | NumberFormatException damaged) {
            return false;
        }
    }

    /** The offset that follows the last line break before {@code end}. */
    private static long lineStart(RandomAccessFile file, long end) throws IOException {
        byte[] block = new byte[BLOCK_BYTES];
        for (long blockEnd = end; blockEnd > 0; blockEnd -= BLOCK_BYTES) {
            int length = (int) Math.min(BLOCK_BYTES, blockEnd);
            file.seek(blockEnd - length);
            file.readFully(block, 0, length);
            for (int i = length; i > 0; i--) {
                if (block[i - 1] == '\n') return blockEnd - length + i;
            }
        }
        return 0;
    }
}
