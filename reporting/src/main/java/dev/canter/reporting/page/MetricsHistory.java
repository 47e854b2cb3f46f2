package dev.canter.reporting.page;

import com.fasterxml.jackson.core.JsonParser;
import dev.canter.reporting.files.RunFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Reads a {@code metrics.jsonl}, which may still be growing, into one {@link Curve} for each tag. */
final class MetricsHistory {
    private static final int MAX_LINE_BYTES = 1 << 22;

    private final Path file;
    private final Map<String, Curve> curves = new LinkedHashMap<>();
    private final Map<String, Double> latest = new HashMap<>();
    private long position;
    private long step;

    MetricsHistory(Path file) {
        this.file = file;
    }

    /** Reads the whole lines that have been added since the last call. Damaged lines are skipped. */
    void readNewLines() throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            var buffer = ByteBuffer.allocate(Math.clamp(channel.size() - position, 0, MAX_LINE_BYTES));
            while (channel.read(buffer.clear(), position) > 0) {
                int parsedBytes = parseLines(buffer.array(), buffer.position());
                if (parsedBytes == 0 && buffer.position() < MAX_LINE_BYTES) return;
                position += parsedBytes == 0 ? MAX_LINE_BYTES : parsedBytes;
            }
        }
    }

    /** Returns the number of bytes up to and including the last line break. */
    private int parseLines(byte[] bytes, int length) {
        int start = 0;
        for (int end = 0; end < length; end++) {
            if (bytes[end] != '\n') continue;
            parse(bytes, start, end - start).ifPresent(this::add);
            start = end + 1;
        }
        return start;
    }

    /** Uses the streaming parser, since a fast run has hundreds of thousands of lines. */
    private static Optional<Map<String, Double>> parse(byte[] bytes, int start, int length) {
        Map<String, Double> line = new LinkedHashMap<>();
        try (JsonParser parser = RunFiles.JSON.createParser(bytes, start, length)) {
            parser.nextToken();
            for (String tag = parser.nextFieldName(); tag != null; tag = parser.nextFieldName()) {
                if (parser.nextToken().isNumeric()) line.put(tag, parser.getDoubleValue());
                parser.skipChildren();
            }
            return Optional.of(line);
        } catch (IOException damaged) {
            return Optional.empty();
        }
    }

    private void add(Map<String, Double> line) {
        Double lineStep = line.remove("step");
        if (lineStep == null || lineStep < step) return;
        step = lineStep.longValue();
        line.values().removeIf(value -> !Double.isFinite(value));
        latest.putAll(line);
        line.forEach(
                (tag, value) -> curves.computeIfAbsent(tag, _ -> new Curve()).add(step, value));
    }

    Map<String, Curve> curves() {
        return curves;
    }

    /** The last value of each tag. */
    Map<String, Double> latest() {
        return latest;
    }

    long step() {
        return step;
    }
}
