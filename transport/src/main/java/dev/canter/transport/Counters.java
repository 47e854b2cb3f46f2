package dev.canter.transport;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Named 64-bit counters and one short label, at the start of a {@link MappedFile}. A run publishes its live status in
 * them. Any thread may change a counter, without allocating. This class does not use Agrona, so a process that only
 * reads counters needs no JVM option.
 *
 * <p>The file starts with slots of 128 bytes, so that no two counters share a cache line. A slot holds a value, the
 * length of a text, and the text. Slot 0 identifies the format, slot 1 holds the number of counters and the label, and
 * each further slot holds a counter and its name.
 */
public final class Counters {
    private static final VarHandle LONG = JAVA_LONG.varHandle();
    private static final long FORMAT = 0x3153_5245_544e_4143L;
    private static final long SLOT = 128;
    private static final long TEXT_LENGTH = 8;
    private static final long TEXT = 16;
    private static final long MAX_TEXT_BYTES = SLOT - TEXT;

    private final MemorySegment memory;

    /**
     * The counters and the label of a file, at the time that it was read.
     *
     * @param live whether the process that created the file still has it open
     */
    public record Snapshot(Map<String, Long> values, String label, boolean live) {}

    /** Lays out counters that start at zero and are addressed by their index in {@code names}. */
    public Counters(MappedFile file, List<String> names) {
        memory = file.slice(0, bytesFor(names.size()));
        for (int i = 0; i < names.size(); i++) putText(slotOf(i), names.get(i));
        memory.set(JAVA_LONG, SLOT, names.size());
        LONG.setRelease(memory, 0L, FORMAT);
    }

    /** The space that {@code count} counters take. */
    public static long bytesFor(int count) {
        return slotOf(count);
    }

    /** Reads the counters of a file made by any process, or nothing if the file is absent or holds none. */
    public static Optional<Snapshot> read(Path path) throws IOException {
        return Files.isRegularFile(path) ? MappedFile.inspect(path, Counters::snapshot) : Optional.empty();
    }

    public long get(int counter) {
        return (long) LONG.getAcquire(memory, slotOf(counter));
    }

    public void set(int counter, long value) {
        LONG.setRelease(memory, slotOf(counter), value);
    }

    public void add(int counter, long amount) {
        var _ = (long) LONG.getAndAdd(memory, slotOf(counter), amount); // the cast prevents boxing
    }

    /** Publishes a text of at most 112 bytes, such as how a run ended. It should be set only once. */
    public void label(String text) {
        putText(SLOT, text);
    }

    private static long slotOf(int counter) {
        return (counter + 2L) * SLOT;
    }

    private void putText(long slot, String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        if (bytes.length > MAX_TEXT_BYTES) {
            throw new IllegalArgumentException("'" + text + "' is longer than " + MAX_TEXT_BYTES + " bytes");
        }
        MemorySegment.copy(bytes, 0, memory, JAVA_BYTE, slot + TEXT, bytes.length);
        LONG.setRelease(memory, slot + TEXT_LENGTH, (long) bytes.length);
    }

    private static Optional<Snapshot> snapshot(MemorySegment memory, boolean live) {
        if (memory.byteSize() < bytesFor(0) || (long) LONG.getAcquire(memory, 0L) != FORMAT) return Optional.empty();
        long count = memory.get(JAVA_LONG, SLOT);
        if (count > (memory.byteSize() - bytesFor(0)) / SLOT) return Optional.empty();
        String label = text(memory, SLOT); // first, so that the values are at least as new as the label
        Map<String, Long> values = new HashMap<>();
        for (int i = 0; i < count; i++) values.put(text(memory, slotOf(i)), (long) LONG.getAcquire(memory, slotOf(i)));
        return Optional.of(new Snapshot(Map.copyOf(values), label, live));
    }

    private static String text(MemorySegment memory, long slot) {
        long length = Math.clamp((long) LONG.getAcquire(memory, slot + TEXT_LENGTH), 0, MAX_TEXT_BYTES);
        return new String(memory.asSlice(slot + TEXT, length).toArray(JAVA_BYTE), StandardCharsets.UTF_8);
    }
}
