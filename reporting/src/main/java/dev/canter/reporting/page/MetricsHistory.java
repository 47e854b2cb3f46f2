package dev.canter.reporting.page;

import com.fasterxml.jackson.core.JsonParser;
import dev.canter.reporting.files.Json;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The curves in a {@code metrics.jsonl} that may still be growing. */
final class MetricsHistory {
    private static final int MAX_LINE_BYTES = 1 << 22;

    private final Path file;
    private final Map<String, Series> curves = new LinkedHashMap<>();
    private final Map<String, Double> latest = new HashMap<>();
    private long position;
    private long step;

    MetricsHistory(Path file) {
        this.file = file;
    }

    /** Reads the whole lines that have been added since the last call. Damaged ones are passed over. */
    void catchUp() throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            var buffer = ByteBuffer.allocate(Math.clamp(channel.size() - position, 0, MAX_LINE_BYTES));
            while (channel.read(buffer.clear(), position) > 0) {
                int used = readLines(buffer.array(), buffer.position());
                if (used == 0 && buffer.position() < MAX_LINE_BYTES) return;
                position += used == 0 ? MAX_LINE_BYTES : used;
            }
        }
    }

    private int readLines(byte[] bytes, int length) {
        int start = 0;
        for (int end = 0; end < length; end++) {
            if (bytes[end] != '\n') continue;
            parse(bytes, start, end - start).ifPresent(this::add);
            start = end + 1;
        }
        return start;
    }

    private static Optional<Map<String, Double>> parse(byte[] bytes, int start, int length) {
        Map<String, Double> line = new LinkedHashMap<>();
        try (JsonParser parser = Json.FACTORY.createParser(bytes, start, length)) {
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
        Double at = line.remove("step");
        if (at == null || at < step) return;
        step = at.longValue();
        line.values().removeIf(value -> !Double.isFinite(value));
        latest.putAll(line);
        line.forEach(
                (tag, value) -> curves.computeIfAbsent(tag, _ -> new Series()).add(step, value));
    }

    Map<String, Series> curves() {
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
