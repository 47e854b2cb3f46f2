package dev.canter.backends.nav.gltf;

import dev.canter.backends.nav.mesh.Material;
import dev.canter.backends.nav.mesh.Texture;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads base colours and textures. */
final class Materials {
    private static final int CLAMP_TO_EDGE = 33_071;
    private static final int MIRRORED_REPEAT = 33_648;

    private final Document document;
    private final Path file;
    private final Map<String, Texture> textures = new HashMap<>();

    Materials(Document document, Path file) {
        this.document = document;
        this.file = file;
    }

    /** The reference to a primitive's colour texture, which may not {@linkplain Entry#exists exist}. */
    Entry textureOf(Entry primitive) {
        Entry material = materialOf(primitive);
        Entry usual = material.get("pbrMetallicRoughness").get("baseColorTexture");
        return usual.exists() ? usual : glossy(material).get("diffuseTexture");
    }

    Material of(Entry primitive) {
        Entry material = materialOf(primitive);
        double[] diffuse = glossy(material).numbers("diffuseFactor", 1, 1, 1, 1);
        int color = toScreen(material.get("pbrMetallicRoughness").numbers("baseColorFactor", diffuse), 0);
        boolean doubleSided = material.json().path("doubleSided").asBoolean();
        if (!textureOf(primitive).exists()) {
            boolean lit = !material.extension("KHR_materials_unlit").exists()
                    && !primitive.get("attributes").has("COLOR_0");
            return new Material(color, null, Texture.Wrap.REPEAT, Texture.Wrap.REPEAT, doubleSided, lit);
        }
        Entry texture = document.follow(textureOf(primitive), "index", "textures");
        Entry sampler =
                texture.has("sampler") ? document.follow(texture, "sampler", "samplers") : texture.get("sampler");
        return new Material(
                color, picture(texture), wrap(sampler, "wrapS"), wrap(sampler, "wrapT"), doubleSided, false);
    }

    /** A colour of glTF, which is linear, as 0xRRGGBB on the curve of sRGB. */
    static int toScreen(double[] linear, int from) {
        int color = 0;
        for (int i = from; i < from + 3; i++) {
            double part = linear[i] > 0 ? Math.min(linear[i], 1) : 0;
            double curved = part < 0.003_130_8 ? 12.92 * part : 1.055 * StrictMath.pow(part, 1 / 2.4) - 0.055;
            color = color << 8 | (int) Math.round(255 * curved);
        }
        return color;
    }

    private Entry materialOf(Entry primitive) {
        return primitive.has("material")
                ? document.follow(primitive, "material", "materials")
                : primitive.get("material");
    }

    private static Entry glossy(Entry material) {
        return material.extension("KHR_materials_pbrSpecularGlossiness");
    }

    private Texture picture(Entry texture) {
        // A compressed picture is named by an extension. It is refused only if it is looked at.
        Entry owner = texture.has("source")
                ? texture
                : texture.get("extensions")
                        .json()
                        .propertyStream()
                        .map(extension -> texture.extension(extension.getKey()))
                        .filter(extension -> extension.has("source"))
                        .findFirst()
                        .orElse(texture);
        Entry image = document.follow(owner, "source", "images");
        return textures.computeIfAbsent(image.where(), _ -> open(file, image, embedded(image)));
    }

    private @Nullable Bytes embedded(Entry image) {
        return image.has("bufferView") ? document.view(document.follow(image, "bufferView", "bufferViews")) : null;
    }

    private static Texture open(Path file, Entry image, @Nullable Bytes embedded) {
        String label = image.text("uri").startsWith("data:") ? "" : image.text("uri");
        if (label.isEmpty()) label = image.text("name");
        String name = file + ": the texture " + image.where() + (label.isEmpty() ? "" : " (" + label + ")");
        return new Texture(name, () -> (embedded == null ? Document.linked(file, image) : embedded).read());
    }

    private static Texture.Wrap wrap(Entry sampler, String field) {
        long mode = sampler.whole(field, 0);
        if (mode == CLAMP_TO_EDGE) return Texture.Wrap.CLAMP;
        return mode == MIRRORED_REPEAT ? Texture.Wrap.MIRROR : Texture.Wrap.REPEAT;
    }
}
