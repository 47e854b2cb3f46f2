package dev.canter.env.guard;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * The named arrays of a dump, stored as NumPy's {@code .npz}: a zip file of {@code .npy} files. Reading and the getters
 * throw {@link IllegalArgumentException} for bad content. Reading takes no more memory than the file's size, or 64 MB
 * if it is compressed.
 */
final class Npz {
    private static final String SUFFIX = ".npy";
    private static final long MAX_INFLATED = 64 << 20;

    private final Map<String, NpyArray> arrays = new LinkedHashMap<>();

    void put(String name, NpyArray array) {
        arrays.put(name, array);
    }

    void put(String name, long value) {
        put(name, NpyArray.of(new long[] {value}).shaped());
    }

    void put(String name, boolean value) {
        put(name, new NpyArray("|b1", List.of(), ByteBuffer.wrap(new byte[] {(byte) (value ? 1 : 0)})));
    }

    void put(String name, String value) {
        put(name, NpyArray.of(List.of(value)).shaped());
    }

    void put(String name, IntStream values) {
        put(name, NpyArray.of(values.asLongStream().toArray()));
    }

    byte[] encode() throws IOException {
        var out = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(out)) {
            for (Map.Entry<String, NpyArray> array : arrays.entrySet()) {
                byte[] bytes = array.getValue().encode();
                var entry = new ZipEntry(array.getKey() + SUFFIX);
                entry.setMethod(ZipEntry.STORED);
                entry.setSize(bytes.length);
                entry.setCrc(checksum(bytes));
                zip.putNextEntry(entry);
                zip.write(bytes);
            }
        }
        return out.toByteArray();
    }

    static Npz read(Path file) throws IOException {
        var npz = new Npz();
        long memory = Runtime.getRuntime().maxMemory();
        long room = Math.min(Math.max(MAX_INFLATED, Files.size(file)), memory / 4);
        try (var zip = new ZipFile(file.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                String name = entry.getName();
                if (!name.endsWith(SUFFIX)) continue;
                long size = entry.getSize();
                if (size < 0 || size > Math.min(room, Integer.MAX_VALUE - 8)) {
                    throw new IllegalArgumentException(name + " claims " + size + " bytes, which is too many");
                }
                room -= size;
                try (InputStream in = zip.getInputStream(entry)) {
                    byte[] bytes = in.readNBytes((int) size);
                    if (checksum(bytes) != entry.getCrc()) throw new IllegalArgumentException("fails its checksum");
                    npz.arrays.put(name.substring(0, name.length() - SUFFIX.length()), NpyArray.decode(bytes));
                } catch (IllegalArgumentException e) {
                    throw new IllegalArgumentException(name + " " + e.getMessage(), e);
                }
            }
        }
        return npz;
    }

    private static long checksum(byte[] bytes) {
        var crc = new CRC32();
        crc.update(bytes);
        return crc.getValue();
    }

    boolean has(String name) {
        return arrays.containsKey(name);
    }

    /** Returns an array, whose type must start with {@code type}. In {@code shape}, -1 matches any size. */
    NpyArray get(String name, String type, int... shape) {
        NpyArray array = arrays.get(name);
        if (array == null) throw new IllegalArgumentException("it lacks " + name);
        List<Integer> actual = array.shape();
        boolean shapeFits = actual.size() == shape.length
                && IntStream.range(0, shape.length).allMatch(i -> shape[i] == -1 || shape[i] == actual.get(i));
        if (shapeFits && array.type().startsWith(type)) return array;
        throw new IllegalArgumentException(name + " is " + array.type() + " " + array.shape() + ", and not " + type
                + " " + Arrays.toString(shape).replace("-1", "any"));
    }

    long number(String name, long min, long max) {
        long value = get(name, "<i8").data().getLong(0);
        if (value < min || value > max) throw new IllegalArgumentException(name + " cannot be " + value);
        return value;
    }

    boolean flag(String name) {
        return get(name, "|b1").data().get(0) != 0;
    }

    String text(String name) {
        return get(name, "<U").text(0);
    }

    /** Returns a list of integers, each of which must be from 0 to {@code max}. */
    long[] numbers(String name, long max) {
        LongBuffer in = get(name, "<i8", -1).data().asLongBuffer();
        long[] values = new long[in.remaining()];
        in.get(values);
        if (Arrays.stream(values).allMatch(value -> value >= 0 && value <= max)) return values;
        throw new IllegalArgumentException(name + " holds a number that is out of range");
    }
}
