package dev.canter.backends.nav;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.canter.backends.nav.mesh.Mesh;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Writes glTF for tests, sound or not. Its JSON may be changed before it is written. */
public final class GltfBuilder {
    public static final ObjectMapper JSON = new ObjectMapper();

    public final ObjectNode root = parse("{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}]}");
    public final ObjectNode primitive =
            root.putArray("meshes").addObject().putArray("primitives").addObject();
    private final ByteArrayOutputStream data = new ByteArrayOutputStream();

    /** One triangle for every nine values, in the file's own axes. */
    public GltfBuilder(float... positions) {
        attribute("POSITION", 3, positions);
    }

    /** With +z up, as Habitat takes it. */
    public static GltfBuilder of(Mesh mesh) {
        float[] positions = mesh.positions().clone();
        for (int at = 0; at < positions.length; at += 3) {
            positions[at + 1] = -mesh.positions()[at + 2];
            positions[at + 2] = mesh.positions()[at + 1];
        }
        return new GltfBuilder(positions).indices(mesh.corners());
    }

    /** With single quotes for double ones. */
    public static ObjectNode parse(String json) {
        try {
            return (ObjectNode) JSON.readTree(json.replace('\'', '"'));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public GltfBuilder with(String json) {
        root.setAll(parse(json));
        return this;
    }

    public GltfBuilder attribute(String name, int width, float... values) {
        ByteBuffer bytes = ByteBuffer.allocate(4 * values.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(values);
        primitive
                .withObjectProperty("attributes")
                .put(name, accessor(bytes.array(), 5126, "VEC" + width, values.length / width));
        return this;
    }

    public GltfBuilder indices(int... values) {
        ByteBuffer bytes = ByteBuffer.allocate(4 * values.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asIntBuffer().put(values);
        primitive.put("indices", accessor(bytes.array(), 5125, "SCALAR", values.length));
        return this;
    }

    public GltfBuilder texture(byte[] image) {
        primitive.put("material", 0);
        return with(
                "{'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],'textures':[{'source':0}],"
                        + "'images':[{'name':'paint','bufferView':" + view(image) + "}]}");
    }

    public int accessor(byte[] bytes, int type, String shape, int count) {
        ArrayNode accessors = root.withArrayProperty("accessors");
        accessors
                .addObject()
                .put("bufferView", view(bytes))
                .put("componentType", type)
                .put("type", shape)
                .put("count", count);
        return accessors.size() - 1;
    }

    public int view(byte[] bytes) {
        ArrayNode views = root.withArrayProperty("bufferViews");
        views.addObject().put("buffer", 0).put("byteOffset", data.size()).put("byteLength", bytes.length);
        data.writeBytes(Arrays.copyOf(bytes, 4 * Math.ceilDiv(bytes.length, 4)));
        root.putArray("buffers").addObject().put("byteLength", data.size());
        return views.size() - 1;
    }

    public byte[] data() {
        return data.toByteArray();
    }

    public byte[] glb() {
        byte[] json = (root + " ".repeat(-root.toString().length() & 3)).getBytes(StandardCharsets.US_ASCII);
        ByteBuffer file = ByteBuffer.allocate(28 + json.length + data.size()).order(ByteOrder.LITTLE_ENDIAN);
        file.putInt(0x46546c67).putInt(2).putInt(file.capacity());
        file.putInt(json.length).putInt(0x4e4f534a).put(json);
        return file.putInt(data.size()).putInt(0x004e4942).put(data()).array();
    }

    public Path write(Path file) throws IOException {
        return Files.write(file, glb());
    }
}
