package dev.canter.env;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Timings that a simulator takes of the parts of its own step. They appear in {@link StepTimings}. */
public final class BackendTimings {
    private static final int MAX_PARTS = 8;
    private static final int MAX_TEXT = 256;

    /** The most that {@link #write} writes. */
    static final int BYTES = (1 + MAX_PARTS) * Long.BYTES + MAX_TEXT;

    private final long[] nanos = new long[MAX_PARTS];
    // The names as ASCII with spaces between them, so that a worker process can send them without allocating.
    private final byte[] names;
    private int textLength;

    /** Takes the names of up to 8 parts, such as {@code physics_ms}, each of up to 31 characters. */
    public BackendTimings(String... parts) {
        if (parts.length > MAX_PARTS || !Arrays.stream(parts).allMatch(part -> part.matches("\\w{1,31}"))) {
            throw new IllegalArgumentException("timings need at most " + MAX_PARTS
                    + " names, each of up to 31 letters, digits or underscores, not " + Arrays.toString(parts));
        }
        byte[] text = String.join(" ", parts).getBytes(StandardCharsets.US_ASCII);
        names = Arrays.copyOf(text, MAX_TEXT);
        textLength = text.length;
    }

    public void set(int part, long nanoseconds) {
        nanos[part] = nanoseconds;
    }

    /** A copy, in milliseconds. */
    public Map<String, Double> asMap() {
        if (textLength == 0) return Map.of();
        String[] parts = new String(names, 0, textLength, StandardCharsets.US_ASCII).split(" ", -1);
        Map<String, Double> figures = new LinkedHashMap<>();
        for (int part = 0; part < Math.min(parts.length, MAX_PARTS); part++) {
            figures.put(parts[part], nanos[part] / 1e6);
        }
        return Collections.unmodifiableMap(figures);
    }

    void write(ByteBuffer out) {
        out.putLong(textLength);
        if (textLength == 0) return;
        for (long part : nanos) out.putLong(part);
        out.put(names, 0, textLength);
    }

    void read(ByteBuffer in) {
        textLength = (int) in.getLong();
        if (textLength == 0) return;
        for (int part = 0; part < MAX_PARTS; part++) nanos[part] = in.getLong();
        in.get(names, 0, textLength);
    }
}
