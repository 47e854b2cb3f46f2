package dev.canter.backends.nav.gltf;

import com.fasterxml.jackson.databind.JsonNode;
import dev.canter.backends.nav.mesh.Material;
import dev.canter.backends.nav.mesh.Texture;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the base colours and textures of a glTF file's materials. */
final class MaterialReader {
    private static final int CLAMP_TO_EDGE = 33_071;
    private static final int MIRRORED_REPEAT = 33_648;

    private final GltfDocument document;
    private final Path file;
    private final Map<String, Texture> textures = new HashMap<>();

    MaterialReader(GltfDocument document, Path file) {
        this.document = document;
        this.file = file;
    }

    /** The reference to a primitive's colour texture, which may not {@linkplain JsonValue#exists exist}. */
    JsonValue textureOf(JsonValue primitive) {
        JsonValue material = materialOf(primitive);
        JsonValue base = material.get("pbrMetallicRoughness").get("baseColorTexture");
        return base.exists() ? base : specular(material).get("diffuseTexture");
    }

    Material of(JsonValue primitive) {
        JsonValue material = materialOf(primitive);
        double[] diffuse = specular(material).numbers("diffuseFactor", 1, 1, 1, 1);
        int color = toSrgb(material.get("pbrMetallicRoughness").numbers("baseColorFactor", diffuse), 0);
        boolean doubleSided = material.json().path("doubleSided").asBoolean();
        if (!textureOf(primitive).exists()) {
            boolean lit = !material.extension("KHR_materials_unlit").exists()
                    && !primitive.get("attributes").has("COLOR_0");
            return new Material(color, null, Texture.Wrap.REPEAT, Texture.Wrap.REPEAT, doubleSided, lit);
        }
        JsonValue texture = document.follow(textureOf(primitive), "index", "textures");
        JsonValue sampler = texture.has("sampler") ? document.follow(texture, "sampler", "samplers") : JsonValue.NONE;
        return new Material(
                color, imageOf(texture), wrap(sampler, "wrapS"), wrap(sampler, "wrapT"), doubleSided, false);
    }

    /** Converts three linear components, starting at index {@code from}, to sRGB as 0xRRGGBB. */
    static int toSrgb(double[] linear, int from) {
        int color = 0;
        for (int i = from; i < from + 3; i++) {
            double component = linear[i] > 0 ? Math.min(linear[i], 1) : 0;
            double encoded =
                    component < 0.003_130_8 ? 12.92 * component : 1.055 * StrictMath.pow(component, 1 / 2.4) - 0.055;
            color = color << 8 | (int) Math.round(255 * encoded);
        }
        return color;
    }

    private JsonValue materialOf(JsonValue primitive) {
        return primitive.has("material") ? document.follow(primitive, "material", "materials") : JsonValue.NONE;
    }

    private static JsonValue specular(JsonValue material) {
        return material.extension("KHR_materials_pbrSpecularGlossiness");
    }

    private Texture imageOf(JsonValue texture) {
        // The source of a compressed image is in an extension. It is refused only if a colour camera needs it.
        JsonValue owner = texture;
        for (Map.Entry<String, JsonNode> field :
                texture.get("extensions").json().properties()) {
            JsonValue extension = texture.extension(field.getKey());
            if (!owner.has("source") && extension.has("source")) owner = extension;
        }
        JsonValue image = document.follow(owner, "source", "images");
        return textures.computeIfAbsent(image.where(), _ -> open(file, image, embedded(image)));
    }

    private @Nullable ByteRange embedded(JsonValue image) {
        return image.has("bufferView") ? document.view(document.follow(image, "bufferView", "bufferViews")) : null;
    }

    private static Texture open(Path file, JsonValue image, @Nullable ByteRange embedded) {
        String label = image.text("uri").startsWith("data:") ? "" : image.text("uri");
        if (label.isEmpty()) label = image.text("name");
        String name = file + ": the texture " + image.where() + (label.isEmpty() ? "" : " (" + label + ")");
        return new Texture(name, () -> (embedded == null ? GltfDocument.linked(file, image) : embedded).read());
    }

    private static Texture.Wrap wrap(JsonValue sampler, String field) {
        long mode = sampler.wholeNumber(field, 0);
        if (mode == CLAMP_TO_EDGE) return Texture.Wrap.CLAMP;
        return mode == MIRRORED_REPEAT ? Texture.Wrap.MIRROR : Texture.Wrap.REPEAT;
    }
}
