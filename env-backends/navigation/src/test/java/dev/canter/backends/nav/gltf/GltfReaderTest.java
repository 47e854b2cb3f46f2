package dev.canter.backends.nav.gltf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.management.ThreadMXBean;
import dev.canter.backends.nav.GltfBuilder;
import dev.canter.backends.nav.mesh.Material;
import dev.canter.backends.nav.mesh.Mesh;
import dev.canter.common.BadInputException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GltfReaderTest {
    @TempDir
    private Path folder;

    private static GltfBuilder triangle() {
        return new GltfBuilder(1, 2, 3, 2, 2, 3, 1, 3, 3);
    }

    private Mesh read(GltfBuilder scene) throws IOException {
        return GltfReader.read(scene.write(folder.resolve("scene.glb")));
    }

    @Test
    void zIsUpAndYIsTheFront() throws IOException {
        assertThat(read(triangle()).positions()).containsExactly(1, 3, -2, 2, 3, -2, 1, 3, -3);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "{\"up\":[0,1,0],\"front\":[0,0,-1]}; 1; 2; 3", "{\"up\":[0,1,0]}; 1; 2; 3",
                "{\"up\":[0,0,1],\"front\":[1,0,0]}; -2; 3; -1", "{\"shader_type\":\"pbr\"}; 1; 2; 3"
            })
    void aStageConfigSaysOtherwise(String config, float x, float y, float z) throws IOException {
        Files.writeString(folder.resolve("scene.stage_config.json"), config);
        assertThat(read(triangle()).positions()).startsWith(x, y, z);
    }

    @Test
    void aConfigMayLackTwoExtensionsButOneThatLacksOneComesFirst() throws IOException {
        Path scan = triangle().write(folder.resolve("scan.basis.glb"));
        Files.writeString(folder.resolve("scan.stage_config.json"), "{\"up\":[0,1,0]}");
        assertThat(GltfReader.read(scan).positions()).startsWith(1, 2, 3);
        Files.writeString(folder.resolve("scan.basis.stage_config.json"), "{\"up\":[0,0,1]}");
        assertThat(GltfReader.read(scan).positions()).startsWith(1, 3, -2);
    }

    @Test
    void nodesPlaceTheirChildrenAndNameThem() throws IOException {
        Files.writeString(folder.resolve("scene.stage_config.json"), "{\"up\":[0,1,0]}");
        Mesh mesh = read(triangle()
                .with("{'nodes':[{'name':'Chair.001','children':[1],'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,10,0,0,1]},"
                        + "{'mesh':0,'scale':[2,2,2],'rotation':[0,0.70710678,0,0.70710678],'translation':[0,1,0]}]}"));
        assertThat(Arrays.copyOf(mesh.positions(), 3)).containsExactly(new float[] {16, 5, -2}, within(1e-5f));
        assertThat(mesh.objects()).singleElement().satisfies(object -> {
            assertThat(object.category()).isEqualTo("chair");
            assertThat(object.box()).isEqualTo(mesh.bounds());
        });
    }

    @Test
    void aMirroredNodeKeepsItsFront() throws IOException {
        assertThat(read(triangle().with("{'nodes':[{'mesh':0,'scale':[-1,1,1]}]}"))
                        .corners())
                .containsExactly(0, 2, 1);
    }

    @ParameterizedTest
    @CsvSource({"5, 0 1 2 1 3 2", "6, 0 1 2 0 2 3"})
    void stripsAndFansBecomeTriangles(int mode, String corners) throws IOException {
        var scene = new GltfBuilder(0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0);
        scene.primitive.put("mode", mode);
        assertThat(Arrays.toString(read(scene).corners()).replaceAll("[\\[\\],]", ""))
                .isEqualTo(corners);
    }

    @Test
    void quantisedInterleavedAndSparseTablesAreRead() throws IOException {
        GltfBuilder scene = triangle();
        int table = scene.accessor(new byte[] {0, 0, 0, 9, -1, 0, 0, 9, 0, -1, 0, 9}, 5121, "VEC3", 3);
        ((ObjectNode) scene.root.at("/bufferViews/" + table)).put("byteStride", 4);
        ((ObjectNode) scene.root.at("/accessors/" + table))
                .put("normalized", true)
                .set(
                        "sparse",
                        GltfBuilder.parse(
                                "{'count':1,'indices':{'componentType':5121,'bufferView':" + scene.view(new byte[] {2})
                                        + "},'values':{'bufferView':" + scene.view(new byte[] {0, 0, -1}) + "}}"));
        scene.primitive.withObjectProperty("attributes").put("POSITION", table);
        assertThat(read(scene).positions()).containsExactly(new float[] {0, 0, 0, 1, 0, 0, 0, 1, 0}, within(1e-6f));
    }

    @ParameterizedTest
    @ValueSource(strings = {"data", "my%20parts.bin", "my parts.bin"})
    void aGltfFileFindsItsBuffer(String uri) throws IOException {
        GltfBuilder scene = triangle();
        Files.write(folder.resolve("my parts.bin"), scene.data());
        String embedded =
                "data:application/octet-stream;base64," + Base64.getEncoder().encodeToString(scene.data());
        ((ObjectNode) scene.root.at("/buffers/0")).put("uri", uri.equals("data") ? embedded : uri);
        Path file = Files.writeString(
                folder.resolve("scene.gltf"),
                "\ufeff" + scene.root.toPrettyString().replace("\n", "\r\n"));
        assertThat(GltfReader.read(file).positions()).as("+y is up").startsWith(1, 2, 3);
    }

    @Test
    void baseColoursGoFromLinearToTheScreen() throws IOException {
        GltfBuilder scene = triangle()
                .with("{'materials':[{'doubleSided':true,'pbrMetallicRoughness':{'baseColorFactor':[1,"
                        + "0.2158605,0,1]}}]}");
        scene.primitive.put("material", 0);
        Material material = read(scene).material(0);
        assertThat(material.color()).isEqualTo(0xff8000);
        assertThat(material.doubleSided()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"sB....., Basis", "RIFF....WEBP, WebP", "?KTX 20, KTX", "nonsense, unknown"})
    void aTextureThatCannotBeReadIsNamedOnlyWhenItIsNeeded(String bytes, String format) throws IOException {
        Mesh mesh = read(triangle().texture(bytes.getBytes(StandardCharsets.US_ASCII)));
        assertThatThrownBy(mesh::requireTextures)
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("scene.glb", "images[0] (paint)", format, "PNG or JPEG");
    }

    @Test
    void aFileCutShortAnywhereIsRefusedByName() throws IOException {
        byte[] whole = triangle().glb();
        for (int size = 0; size < whole.length; size++) {
            Path file = Files.write(folder.resolve("cut.glb"), Arrays.copyOf(whole, size));
            assertThatThrownBy(() -> GltfReader.read(file))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("cut.glb");
        }
    }

    @Test
    void damageAnywhereIsReadOrRefusedButNeverCrashes() throws IOException {
        byte[] whole = triangle()
                .indices(0, 1, 2)
                .attribute("TEXCOORD_0", 2, 0, 0, 1, 0, 0, 1)
                .texture(new byte[8])
                .glb();
        var random = new Random(1);
        int refused = 0;
        for (int trial = 0; trial < 1500; trial++) {
            byte[] damaged = whole.clone();
            damaged[random.nextInt(damaged.length)] =
                    (byte) (trial % 2 == 0 ? random.nextInt() : '0' + random.nextInt(10));
            try {
                GltfReader.read(Files.write(folder.resolve("damaged.glb"), damaged));
            } catch (BadInputException e) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(750);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "/accessors/0; {'count':2000000000}; accessors[0] claims 24000000000 bytes",
                "/accessors/0; {'count':2000000000,'bufferView':null}; claims 2000000000 elements",
                "/accessors/0; {'count':-1}; accessors[0].count must be a whole number",
                "/bufferViews/0; {'byteLength':4000000000}; bufferViews[0] claims 4000000000 bytes",
                "/buffers/0; {'byteLength':4000000000}; buffers[0] claims",
                "/buffers/0; {'uri':'https://example.invalid/a.bin'}; only files are read",
                "/buffers/0; {'uri':'gone.bin'}; gone.bin is missing",
                "/nodes/0; {'children':[0]}; contains itself",
                "/nodes/0; {'mesh':7}; meshes[7] is referred to",
                "/nodes/0; {'scale':[1e9,1,1]}; scenes are in metres",
                "``; {'extensionsRequired':['KHR_draco_mesh_compression']}; KHR_draco_mesh_compression",
                "``; {'asset':{'version':'1.0'}}; version 2"
            })
    void aFileThatLiesIsRefusedBeforeAnythingIsAllocated(String place, String change, String message) {
        GltfBuilder scene = triangle();
        ((ObjectNode) scene.root.at(place)).setAll(GltfBuilder.parse(change));
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        assertThatThrownBy(() -> read(scene))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("scene.glb", message);
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(50_000_000);
    }

    @Test
    void anIndexPastTheVerticesIsRefused() {
        assertThatThrownBy(() -> read(triangle().indices(0, 1, 3)))
                .hasMessageContaining("uses vertex 3, but has only 3");
    }

    @Test
    void aSmallFileCannotRepeatAMeshWithoutEnd() {
        GltfBuilder scene = new GltfBuilder(new float[90_000]);
        ArrayNode nodes = scene.root.putArray("nodes");
        ArrayNode roots = ((ObjectNode) scene.root.at("/scenes/0")).putArray("nodes");
        for (int node = 0; node < 5000; node++) {
            nodes.addObject().put("mesh", 0);
            roots.add(node);
        }
        assertThatThrownBy(() -> read(scene)).hasMessageContaining("over 20000000 triangles");
    }
}
