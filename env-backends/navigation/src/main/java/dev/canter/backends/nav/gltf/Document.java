package dev.canter.backends.nav.gltf;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A scene's JSON, and the bytes that it refers to. */
final class Document {
    private static final int MAGIC = 0x46546c67;
    private static final int JSON_CHUNK = 0x4e4f534a;
    private static final int BINARY_CHUNK = 0x004e4942;
    private static final int HEADER = 12;
    private static final int CHUNK_HEADER = 8;
    private static final Pattern ADDRESS = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]+:.*|//.*", Pattern.DOTALL);

    private final Path file;
    private final Entry root;
    private final Map<Long, Bytes> buffers = new HashMap<>();
    private @Nullable Bytes binaryChunk;

    Document(Path file) {
        this.file = file;
        Bytes all = Bytes.of(file);
        boolean binary = all.size() >= Integer.BYTES && word(all, 0) == MAGIC;
        if (!binary && !startsLikeJson(all)) {
            throw new Flaw(all.size() == 0 ? "it is empty" : "it is neither GLB nor glTF, the formats that are read");
        }
        root = Entry.parse(binary ? splitChunks(all) : all);
        if (!root.get("asset").text("version").startsWith("2.")) throw new Flaw("it is not glTF of version 2");
    }

    Entry root() {
        return root;
    }

    /** The entry of a top-level list that a field of {@code from} points to. */
    Entry follow(Entry from, String field, String list) {
        return root.item(list, from.whole(field));
    }

    /** The bytes of a buffer view. */
    Bytes view(Entry view) {
        Bytes buffer = buffers.computeIfAbsent(view.whole("buffer"), this::buffer);
        return within(buffer, view.whole("byteOffset", 0), view.whole("byteLength"), view.where());
    }

    static Bytes within(Bytes all, long offset, long size, String what) {
        if (offset + size <= all.size()) return all.slice(offset, size);
        throw new Flaw(what + " claims " + size + " bytes from byte " + offset + ", but there are only " + all.size()
                + "; it is cut short or damaged");
    }

    /** The bytes of an entry's {@code uri}: its own data, or a file beside the scene. */
    static Bytes linked(Path scene, Entry entry) {
        String uri = entry.text("uri");
        try {
            if (uri.startsWith("data:")) {
                byte[] bytes = Base64.getMimeDecoder().decode(uri.substring(uri.indexOf(',') + 1));
                return new Bytes.InMemory(bytes, 0, bytes.length);
            }
            if (ADDRESS.matcher(uri).matches()) {
                throw new Flaw(entry.where() + " is at an address, and only files are read; put it beside the scene");
            }
            // Not every exporter escapes names, and some write Windows' separator.
            Path plain = scene.resolveSibling(uri.replace('\\', '/'));
            if (Files.exists(plain)) return Bytes.of(plain);
            return Bytes.of(scene.resolveSibling(URLDecoder.decode(uri.replace("+", "%2B"), StandardCharsets.UTF_8)));
        } catch (IllegalArgumentException e) {
            throw new Flaw(entry.where() + ".uri cannot be read (" + e.getMessage() + ")");
        }
    }

    private Bytes buffer(long index) {
        Entry buffer = root.item("buffers", index);
        Bytes bytes = buffer.has("uri") ? linked(file, buffer) : index == 0 ? binaryChunk : null;
        if (bytes == null) throw new Flaw(buffer.where() + " has no data");
        return within(bytes, 0, buffer.whole("byteLength"), buffer.where());
    }

    /** Keeps the binary chunk, and returns the JSON. */
    private Bytes splitChunks(Bytes all) {
        Bytes whole = within(all, 0, word(all, 8), "the header");
        if (word(all, 4) != 2) throw new Flaw("it is GLB of version " + word(all, 4) + ", not 2");
        Bytes json = within(whole, HEADER + CHUNK_HEADER, word(whole, HEADER), "the JSON chunk");
        if (word(whole, HEADER + 4) != JSON_CHUNK) throw new Flaw("its first chunk is not JSON");
        long next = HEADER + CHUNK_HEADER + json.size();
        if (next + CHUNK_HEADER <= whole.size() && word(whole, next + 4) == BINARY_CHUNK) {
            binaryChunk = within(whole, next + CHUNK_HEADER, word(whole, next), "the binary chunk");
        }
        return json;
    }

    private static long word(Bytes bytes, long at) {
        return Integer.toUnsignedLong(
                within(bytes, at, Integer.BYTES, "the header").buffer().getInt());
    }

    private static boolean startsLikeJson(Bytes all) {
        byte[] start = all.slice(0, Math.min(all.size(), 256)).read();
        return new String(start, StandardCharsets.ISO_8859_1).matches("(?s)[\\s\\x00\\xef\\xbb\\xbf\\xfe\\xff]*\\{.*");
    }
}
