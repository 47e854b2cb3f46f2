package dev.canter.backends.nav.gltf;

import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A glTF accessor: a table of numbers in a buffer. The constructor checks its sizes, but reads no data. */
final class Accessor {
    private static final int SIGNED_BYTE = 5120;
    private static final int BYTE = 5121;
    private static final int SIGNED_SHORT = 5122;
    private static final int SHORT = 5123;
    private static final int INT = 5125;
    private static final int FLOAT = 5126;
    private static final List<String> TYPES = List.of("SCALAR", "VEC2", "VEC3", "VEC4");

    /** The limit for an accessor without a buffer, whose claimed size cannot be checked against the file. */
    private static final int MAX_WITHOUT_BUFFER = 1 << 20;

    private final GltfDocument document;
    private final JsonValue entry;
    private final int count;
    private final int width;
    private final @Nullable Rows rows;

    private record Rows(ByteRange bytes, int type, int stride) {}

    Accessor(GltfDocument document, JsonValue entry, int minWidth) {
        this.document = document;
        this.entry = entry;
        width = TYPES.indexOf(entry.text("type")) + 1;
        if (width < minWidth) throw new GltfException(entry.where() + " must be of type " + TYPES.get(minWidth - 1));
        long claimed = entry.wholeNumber("count");
        rows = entry.has("bufferView") ? rows(entry, entry.wholeNumber("componentType"), claimed, width) : null;
        if (claimed > (rows == null ? MAX_WITHOUT_BUFFER : GltfReader.MAX_VERTICES * 3L)) {
            throw new GltfException(entry.where() + " claims " + claimed + " elements, which is more than can be read");
        }
        count = (int) claimed;
    }

    int count() {
        return count;
    }

    int width() {
        return width;
    }

    /** All values, row after row, with any sparse replacements applied. */
    double[] read() {
        boolean normalized = entry.json().path("normalized").asBoolean();
        double[] values = rows == null ? new double[count * width] : decode(rows, count, width, normalized);
        if (!entry.has("sparse")) return values;
        JsonValue sparse = entry.get("sparse");
        int changed = (int) Math.min(sparse.wholeNumber("count"), count);
        JsonValue indices = sparse.get("indices");
        double[] targets = decode(rows(indices, indices.wholeNumber("componentType"), changed, 1), changed, 1, false);
        Rows changes = rows(sparse.get("values"), entry.wholeNumber("componentType"), changed, width);
        double[] replacements = decode(changes, changed, width, normalized);
        for (int i = 0; i < changed; i++) {
            if (!(targets[i] >= 0 && targets[i] < count)) {
                throw new GltfException(indices.where() + " point outside their table");
            }
            System.arraycopy(replacements, i * width, values, ((int) targets[i]) * width, width);
        }
        return values;
    }

    private Rows rows(JsonValue owner, long type, long elements, int columns) {
        JsonValue view = document.follow(owner, "bufferView", "bufferViews");
        int element = columns * bytesOf(type);
        long stride = view.wholeNumber("byteStride", 0);
        if (stride == 0) stride = element;
        if (stride < element || stride > 252) throw new GltfException(view.where() + " has a byteStride of " + stride);
        long size = elements == 0 ? 0 : (elements - 1) * stride + element;
        ByteRange bytes = document.view(view).slice(owner.wholeNumber("byteOffset", 0), size, owner.where());
        return new Rows(bytes, (int) type, (int) stride);
    }

    private int bytesOf(long type) {
        if (type == SIGNED_BYTE || type == BYTE) return 1;
        if (type == SIGNED_SHORT || type == SHORT) return 2;
        if (type == INT || type == FLOAT) return 4;
        throw new GltfException(entry.where() + " has the unknown componentType " + type);
    }

    private double[] decode(Rows from, int elements, int columns, boolean normalized) {
        ByteBuffer bytes = from.bytes().buffer();
        int size = bytesOf(from.type());
        double[] values = new double[elements * columns];
        for (int i = 0; i < values.length; i++) {
            int at = i / columns * from.stride() + i % columns * size;
            values[i] = switch (from.type()) {
                case SIGNED_BYTE -> normalized ? Math.max(-1, bytes.get(at) / 127.0) : bytes.get(at);
                case BYTE -> (bytes.get(at) & 0xff) / (normalized ? 255.0 : 1);
                case SIGNED_SHORT -> normalized ? Math.max(-1, bytes.getShort(at) / 32_767.0) : bytes.getShort(at);
                case SHORT -> (bytes.getShort(at) & 0xffff) / (normalized ? 65_535.0 : 1);
                case INT -> (double) Integer.toUnsignedLong(bytes.getInt(at));
                default -> bytes.getFloat(at);
            };
        }
        return values;
    }
}
