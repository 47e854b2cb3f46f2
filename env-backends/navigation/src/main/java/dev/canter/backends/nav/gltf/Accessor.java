package dev.canter.backends.nav.gltf;

import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table of numbers in a buffer. Making one checks its sizes, and reads nothing. */
final class Accessor {
    private static final int SIGNED_BYTE = 5120;
    private static final int BYTE = 5121;
    private static final int SIGNED_SHORT = 5122;
    private static final int SHORT = 5123;
    private static final int INT = 5125;
    private static final int FLOAT = 5126;
    private static final List<String> TYPES = List.of("SCALAR", "VEC2", "VEC3", "VEC4");

    /** Nothing in the file vouches for the size of a table without a buffer. */
    private static final int MAX_UNBACKED = 1 << 20;

    private final Document document;
    private final Entry entry;
    private final int count;
    private final int width;
    private final @Nullable Rows rows;

    private record Rows(Bytes bytes, int type, int stride) {}

    Accessor(Document document, Entry entry, int leastWidth) {
        this.document = document;
        this.entry = entry;
        width = TYPES.indexOf(entry.text("type")) + 1;
        if (width < leastWidth) throw new Flaw(entry.where() + " must be of type " + TYPES.get(leastWidth - 1));
        long claimed = entry.whole("count");
        rows = entry.has("bufferView") ? rows(entry, entry.whole("componentType"), claimed, width) : null;
        if (claimed > (rows == null ? MAX_UNBACKED : Gltf.MAX_VERTICES * 3L)) {
            throw new Flaw(entry.where() + " claims " + claimed + " elements, which is more than can be read");
        }
        count = (int) claimed;
    }

    int count() {
        return count;
    }

    int width() {
        return width;
    }

    /** Row after row. */
    double[] read() {
        boolean normalized = entry.json().path("normalized").asBoolean();
        double[] values = rows == null ? new double[count * width] : decode(rows, count, width, normalized);
        if (!entry.has("sparse")) return values;
        Entry sparse = entry.get("sparse");
        int changed = (int) Math.min(sparse.whole("count"), count);
        Entry indices = sparse.get("indices");
        double[] places = decode(rows(indices, indices.whole("componentType"), changed, 1), changed, 1, false);
        Rows changes = rows(sparse.get("values"), entry.whole("componentType"), changed, width);
        double[] others = decode(changes, changed, width, normalized);
        for (int i = 0; i < changed; i++) {
            if (!(places[i] >= 0 && places[i] < count)) throw new Flaw(indices.where() + " point outside their table");
            System.arraycopy(others, i * width, values, ((int) places[i]) * width, width);
        }
        return values;
    }

    private Rows rows(Entry owner, long type, long elements, int columns) {
        Entry view = document.follow(owner, "bufferView", "bufferViews");
        int element = columns * bytesOf(type);
        long stride = view.whole("byteStride", 0);
        if (stride == 0) stride = element;
        if (stride < element || stride > 252) throw new Flaw(view.where() + " has a byteStride of " + stride);
        long size = elements == 0 ? 0 : (elements - 1) * stride + element;
        Bytes bytes = Document.within(document.view(view), owner.whole("byteOffset", 0), size, owner.where());
        return new Rows(bytes, (int) type, (int) stride);
    }

    private int bytesOf(long type) {
        if (type == SIGNED_BYTE || type == BYTE) return 1;
        if (type == SIGNED_SHORT || type == SHORT) return 2;
        if (type == INT || type == FLOAT) return 4;
        throw new Flaw(entry.where() + " has the unknown componentType " + type);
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
