package dev.canter.policy.onnx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ai.onnxruntime.NodeInfo;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.TensorInfo;
import com.google.protobuf.UnknownFieldSet;
import dev.canter.common.BadInputException;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.TestSpaces;
import dev.canter.policy.agent.Scaling;
import dev.canter.policy.checkpoint.Checkpoint;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OnnxExportTest {
    @TempDir
    private Path folder;

    @Test
    void declaresAnOldFormatAndOperatorSet() throws IOException {
        var model = UnknownFieldSet.parseFrom(
                OnnxExport.toBytes(ExportFixture.of(TestSpaces.MIXED.spec).checkpoint()));
        var operators = UnknownFieldSet.parseFrom(
                model.getField(8).getLengthDelimitedList().getFirst());

        assertThat(model.getField(1).getVarintList()).as("IR version").containsExactly(4L);
        assertThat(operators.getField(2).getVarintList()).containsExactly(9L);
    }

    @Test
    void namesAndShapesFollowTheSpaces() throws OrtException {
        EnvSpec alone = EnvSpec.of(ObservationSpace.of(Group.floats("joints", 4)), ActionSpace.discrete(3));

        assertThat(ports(ExportFixture.of(alone))).containsExactly("obs FLOAT [-1, 4]", "actions INT64 [-1]");
        assertThat(ports(ExportFixture.of(TestSpaces.GAUSSIAN.spec))).endsWith("actions FLOAT [-1, 2]");
        assertThat(ports(ExportFixture.of(TestSpaces.MASKED.spec)))
                .containsExactly("obs FLOAT [-1, 3]", "action_mask BOOL [-1, 7]", "actions INT64 [-1, 2]");
        assertThat(ports(ExportFixture.of(TestSpaces.MIXED.spec)))
                .containsExactly(
                        "obs FLOAT [-1, 3]",
                        "pixels UINT8 [-1, 2, 2]",
                        "counts FLOAT [-1, 2]",
                        "action_mask BOOL [-1, 5]",
                        "actions INT64 [-1, 2]",
                        "continuous_actions FLOAT [-1, 2]");
    }

    @Test
    void theStateHoldsThePreviousActionAndTheMemoryOfTheActorAlone() throws OrtException {
        ExportFixture specimen =
                ExportFixture.of(TestSpaces.CATEGORICAL.spec, Map.of("memory", "lstm", "memory_size", 5));

        assertThat(ports(specimen))
                .as("3 options, a hidden vector and a cell")
                .containsExactly(
                        "obs FLOAT [-1, 3]",
                        "state_in FLOAT [-1, 13]",
                        "actions INT64 [-1]",
                        "state_out FLOAT [-1, 13]");
        try (OrtSession session = load(specimen)) {
            assertThat(session.getMetadata().getCustomMetadata().get("input.state_in"))
                    .startsWith("Zeros at the start");
        }
    }

    @Test
    void aGroupThatOnlyTheCriticReadsIsNoInput() throws OrtException {
        assertThat(ports(ExportFixture.of(TestSpaces.MIXED.spec, Map.of("actor_inputs", "[pixels]"))))
                .startsWith("obs UINT8 [-1, 2, 2]", "action_mask BOOL [-1, 5]");
    }

    @Test
    void theFileDescribesItself() throws OrtException {
        ActionSpace actions = ActionSpace.continuous(1, -1, 3)
                .and(ActionSpace.continuous(1, 0, Float.POSITIVE_INFINITY))
                .and(ActionSpace.discrete(2, 5));
        try (OrtSession session =
                load(ExportFixture.of(EnvSpec.of(ObservationSpace.of(Group.floats("joints", 4)), actions)))) {
            Map<String, String> metadata = session.getMetadata().getCustomMetadata();

            assertThat(metadata)
                    .containsEntry("action_low", "[-1.0, 0.0]")
                    .containsEntry("action_high", "[3.0, null]")
                    .containsEntry("action_options", "[2, 5]");
            assertThat(metadata.get("input.obs")).contains("joints", "raw");
            assertThat(metadata.get("output.continuous_actions")).contains("already rescaled");
        }
    }

    @Test
    void theOnlyLegalOptionOfAThousandIsChosen() throws OrtException {
        EnvSpec environment = EnvSpec.of(ObservationSpace.vector(1), ActionSpace.discrete(1000))
                .withActionMask();
        boolean[][] legal = new boolean[2][1000];
        legal[0][617] = true;
        legal[1][999] = true;
        try (OrtSession session = load(ExportFixture.of(environment));
                var obs = OnnxTensor.createTensor(NativeRuntime.start(), new float[][] {{1e9f}, {0}});
                var mask = OnnxTensor.createTensor(NativeRuntime.start(), legal);
                var result = session.run(Map.of("obs", obs, "action_mask", mask))) {
            assertThat((long[]) result.get(0).getValue()).containsExactly(617, 999);
        }
    }

    @Test
    void holdsTheActorOnly() {
        String model = new String(
                OnnxExport.toBytes(ExportFixture.of(TestSpaces.GAUSSIAN.spec).checkpoint()),
                StandardCharsets.ISO_8859_1);

        assertThat(model).contains("actor.hidden.0").doesNotContain("critic", "value_head", "log_std");
    }

    @Test
    void writesTheSameBytesEachTimeAndNothingElse() throws IOException {
        Path file = folder.resolve("new/policy.onnx");
        OnnxExport.write(ExportFixture.of(TestSpaces.GAUSSIAN.spec).checkpoint(), file);
        OnnxExport.write(ExportFixture.of(TestSpaces.MIXED.spec).checkpoint(), file);

        assertThat(file)
                .hasBinaryContent(OnnxExport.toBytes(
                        ExportFixture.of(TestSpaces.MIXED.spec).checkpoint()));
        assertThat(file.getParent().toFile().list()).containsExactly("policy.onnx");
    }

    @Test
    void aLayerThatCannotBeExportedIsNamedAndTheOldFileStays() throws IOException {
        ExportFixture specimen = ExportFixture.of(TestSpaces.GAUSSIAN.spec).endingIn(new Scaling(2));
        Path file = Files.writeString(folder.resolve("policy.onnx"), "old");

        assertThat(OnnxExport.obstacles(
                        ExportFixture.of(TestSpaces.GAUSSIAN.spec).network()))
                .isEmpty();
        assertThat(OnnxExport.obstacles(specimen.network()))
                .singleElement()
                .asString()
                .contains("Scaling", "Exportable");
        assertThatThrownBy(() -> OnnxExport.write(specimen.checkpoint(), file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("Scaling");
        assertThat(file).hasContent("old");
    }

    @Test
    void anActorTooLargeForAFileIsAnObstacle() {
        ExportFixture huge = ExportFixture.of(TestSpaces.GAUSSIAN.spec, Map.of("hidden", "[30000, 30000]"));

        assertThat(OnnxExport.obstacles(huge.network()))
                .singleElement()
                .asString()
                .contains("a file holds");
    }

    @Test
    void aPlaceThatCannotBeWrittenIsBadInput() throws IOException {
        Checkpoint checkpoint = ExportFixture.of(TestSpaces.GAUSSIAN.spec).checkpoint();
        Path underAFile = Files.createFile(folder.resolve("file")).resolve("policy.onnx");

        for (Path place : List.of(folder, underAFile)) {
            assertThatThrownBy(() -> OnnxExport.write(checkpoint, place))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining(place.toString());
        }
    }

    private static OrtSession load(ExportFixture specimen) throws OrtException {
        return NativeRuntime.start().createSession(OnnxExport.toBytes(specimen.checkpoint()));
    }

    private static List<String> ports(ExportFixture specimen) throws OrtException {
        try (OrtSession session = load(specimen)) {
            return Stream.concat(session.getInputInfo().values().stream(), session.getOutputInfo().values().stream())
                    .map(OnnxExportTest::describe)
                    .toList();
        }
    }

    private static String describe(NodeInfo port) {
        var tensor = (TensorInfo) port.getInfo();
        return port.getName() + " " + tensor.type + " " + Arrays.toString(tensor.getShape());
    }
}
