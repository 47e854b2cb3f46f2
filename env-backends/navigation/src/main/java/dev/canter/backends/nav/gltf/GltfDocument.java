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

/** The container of a glTF or GLB file: its JSON, and the buffers that the JSON refers to. */
final class GltfDocument {
    private static final int MAGIC = 0x46546c67;
    private static final int JSON_CHUNK = 0x4e4f534a;
    private static final int BINARY_CHUNK = 0x004e4942;
    private static final int HEADER = 12;
    private static final int CHUNK_HEADER = 8;
    private static final Pattern ADDRESS = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]+:.*|//.*", Pattern.DOTALL);

    private final Path file;
    private final JsonValue root;
    private final Map<Long, ByteRange> buffers = new HashMap<>();
    private @Nullable ByteRange binaryChunk;

    GltfDocument(Path file) {
        this.file = file;
        ByteRange all = ByteRange.of(file);
        boolean binary = all.size() >= Integer.BYTES && uint32(all, 0) == MAGIC;
        if (!binary && !startsLikeJson(all)) {
            throw new GltfException(
                    all.size() == 0 ? "it is empty" : "it is neither GLB nor glTF, the formats that are read");
        }
        root = JsonValue.parse(binary ? splitChunks(all) : all);
        if (!root.get("asset").text("version").startsWith("2.")) throw new GltfException("it is not glTF of version 2");
    }

    JsonValue root() {
        return root;
    }

    /** The element of a top-level list whose index is in a field of {@code from}. */
    JsonValue follow(JsonValue from, String field, String list) {
        return root.item(list, from.wholeNumber(field));
    }

    /** The bytes of a buffer view. */
    ByteRange view(JsonValue view) {
        ByteRange buffer = buffers.computeIfAbsent(view.wholeNumber("buffer"), this::buffer);
        return buffer.slice(view.wholeNumber("byteOffset", 0), view.wholeNumber("byteLength"), view.where());
    }

    /** The bytes of an entry's {@code uri}: embedded data, or a file beside the scene. Other addresses are refused. */
    static ByteRange linked(Path scene, JsonValue entry) {
        String uri = entry.text("uri");
        try {
            if (uri.startsWith("data:")) {
                return ByteRange.of(Base64.getMimeDecoder().decode(uri.substring(uri.indexOf(',') + 1)));
            }
            if (ADDRESS.matcher(uri).matches()) {
                throw new GltfException(
                        entry.where() + " is at an address, and only files are read; put it beside the scene");
            }
            // Not every exporter escapes names, and some write Windows' separator.
            Path plain = scene.resolveSibling(uri.replace('\\', '/'));
            if (Files.exists(plain)) return ByteRange.of(plain);
            return ByteRange.of(
                    scene.resolveSibling(URLDecoder.decode(uri.replace("+", "%2B"), StandardCharsets.UTF_8)));
        } catch (IllegalArgumentException e) {
            throw new GltfException(entry.where() + ".uri cannot be read (" + e.getMessage() + ")");
        }
    }

    private ByteRange buffer(long index) {
        JsonValue buffer = root.item("buffers", index);
        ByteRange bytes = buffer.has("uri") ? linked(file, buffer) : index == 0 ? binaryChunk : null;
        if (bytes == null) throw new GltfException(buffer.where() + " has no data");
        return bytes.slice(0, buffer.wholeNumber("byteLength"), buffer.where());
    }

    /** Finds the chunks of a GLB file. Keeps the binary chunk, and returns the JSON chunk. */
    private ByteRange splitChunks(ByteRange all) {
        ByteRange glb = all.slice(0, uint32(all, 8), "the header");
        if (uint32(all, 4) != 2) throw new GltfException("it is GLB of version " + uint32(all, 4) + ", not 2");
        ByteRange json = glb.slice(HEADER + CHUNK_HEADER, uint32(glb, HEADER), "the JSON chunk");
        if (uint32(glb, HEADER + 4) != JSON_CHUNK) throw new GltfException("its first chunk is not JSON");
        long next = HEADER + CHUNK_HEADER + json.size();
        if (next + CHUNK_HEADER <= glb.size() && uint32(glb, next + 4) == BINARY_CHUNK) {
            binaryChunk = glb.slice(next + CHUNK_HEADER, uint32(glb, next), "the binary chunk");
        }
        return json;
    }

    private static long uint32(ByteRange bytes, long at) {
        return Integer.toUnsignedLong(
                bytes.slice(at, Integer.BYTES, "the header").buffer().getInt());
    }

    /** Whether the first character is a brace, after any white space or byte order mark. */
    private static boolean startsLikeJson(ByteRange all) {
        byte[] start = all.slice(0, Math.min(all.size(), 256), "the header").read();
        return new String(start, StandardCharsets.ISO_8859_1).matches("(?s)[\\s\\x00\\xef\\xbb\\xbf\\xfe\\xff]*\\{.*");
    }
}
