package dev.canter.env.guard;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** A zip file of NumPy arrays. Reading takes no more memory than the file's size, or 64 MB if it is compressed. */
final class Npz {
    private static final String SUFFIX = ".npy";
    private static final long MAX_INFLATED = 64 << 20;

    private final Map<String, NpyArray> arrays = new HashMap<>();

    private Npz() {}

    static void write(OutputStream out, Map<String, NpyArray> arrays) throws IOException {
        try (var zip = new ZipOutputStream(new BufferedOutputStream(out))) {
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
    }

    /** Whatever is wrong with the content is an {@link IllegalArgumentException}. */
    static Npz read(Path file) throws IOException {
        var npz = new Npz();
        long room = Math.min(
                Math.max(MAX_INFLATED, Files.size(file)), Runtime.getRuntime().maxMemory() / 4);
        try (var zip = new ZipFile(file.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                String name = entry.getName();
                if (!name.endsWith(SUFFIX)) continue;
                if (entry.getSize() < 0 || entry.getSize() > Math.min(room, Integer.MAX_VALUE - 8)) {
                    throw new IllegalArgumentException(
                            name + " claims " + entry.getSize() + " bytes, which is too many");
                }
                room -= entry.getSize();
                try (InputStream in = zip.getInputStream(entry)) {
                    byte[] bytes = in.readNBytes((int) entry.getSize());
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

    /** An array whose type starts with {@code type}. A size of -1 stands for any. */
    NpyArray get(String name, String type, int... shape) {
        NpyArray array = arrays.get(name);
        if (array == null) throw new IllegalArgumentException("it lacks " + name);
        if (array.type().startsWith(type)
                && array.shape().size() == shape.length
                && IntStream.range(0, shape.length)
                        .allMatch(
                                i -> shape[i] == -1 || shape[i] == array.shape().get(i))) {
            return array;
        }
        throw new IllegalArgumentException(name + " is " + array.type() + " " + array.shape() + ", and not " + type
                + " " + Arrays.toString(shape).replace("-1", "any"));
    }

    long number(String name, long least, long most) {
        long value = get(name, "<i8").data().getLong(0);
        if (value < least || value > most) throw new IllegalArgumentException(name + " cannot be " + value);
        return value;
    }

    boolean flag(String name) {
        return get(name, "|b1").data().get(0) != 0;
    }

    String text(String name) {
        return get(name, "<U").text(0);
    }

    /** Each from 0 to {@code most}. */
    long[] numbers(String name, long most) {
        LongBuffer in = get(name, "<i8", -1).data().asLongBuffer();
        long[] values = new long[in.remaining()];
        in.get(values);
        if (Arrays.stream(values).allMatch(value -> value >= 0 && value <= most)) return values;
        throw new IllegalArgumentException(name + " holds a number that is out of range");
    }
}
