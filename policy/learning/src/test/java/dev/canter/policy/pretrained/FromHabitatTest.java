package dev.canter.policy.pretrained;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.canter.common.ParallelFor;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.Collective;
import dev.canter.policy.Samples;
import dev.canter.policy.TestSpaces;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.layer.Shape;
import dev.canter.policy.vision.ImageEncoders;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FromHabitatTest {
    private static final String GOAL = "pointgoal_with_gps_compass";
    private static final String CORE =
            "shared=true hidden=[] memory=gru memory_size=1 encoder_size=2 stack_images=true ";
    private static final String SIMPLE = CORE + "previous_action=false normalize_observations=false ";
    private static final String BLIND = CORE + "vector_encoding=2 embedding_size=2 angles=[" + GOAL + "] ";
    private static final Group RGB = Group.bytes("rgb", 36, 36, 3);
    private static final Group DEPTH = Group.floats("depth", 36, 36, 1);
    private static final EnvSpec SENSORS = EnvSpec.of(
            ObservationSpace.of(
                    Group.floats("gps", 2),
                    Group.ids("objectgoal", 1, 3),
                    Group.floats(GOAL, 2),
                    Group.floats("fuel", 1)),
            ActionSpace.discrete(2));

    private final Checkpoint file = new Checkpoint();

    /** Each value is its own index, so that a test can tell where it went. */
    private void put(String name, Integer... shape) {
        float[] values = new float[Stream.of(shape).reduce(1, (a, b) -> a * b)];
        for (int i = 0; i < values.length; i++) values[i] = (float) i;
        file.put("actor_critic.module." + name, Tensor.of(List.of(shape), values));
    }

    private void layer(String name, Integer... shape) {
        put(name + ".weight", shape);
        put(name + ".bias", shape[0]);
    }

    private void core(int inputs) {
        put("net.state_encoder.rnn.weight_ih_l0", 3, inputs);
        put("net.state_encoder.rnn.weight_hh_l0", 3, 1);
        put("net.state_encoder.rnn.bias_ih_l0", 3);
        put("net.state_encoder.rnn.bias_hh_l0", 3);
        layer("critic.fc", 1, 1);
    }

    private void blindPolicy() {
        layer("net.tgt_embeding", 2, 3);
        layer("net.gps_embedding", 2, 2);
        put("net.obj_categories_embedding.weight", 3, 2);
        put("net.prev_action_embedding.weight", 3, 2);
        layer("action_distribution.linear", 2, 1);
        core(9);
    }

    private void resNet(String backbone) {
        ImageEncoders.resNet("net.visual_encoder.", backbone, new Shape(36, 36, 4))
                .parameters(new Shape(36, 36, 4))
                .forEach(parameter -> put(parameter.name(), parameter.shape().toArray(Integer[]::new)));
    }

    private static EnvSpec seeing(Group... groups) {
        return EnvSpec.of(ObservationSpace.of(groups), ActionSpace.discrete(2));
    }

    @Test
    void theCoreReadsEachInputWhereTheFileHadIt() {
        blindPolicy();
        PretrainedStart start = PretrainedStart.from(file, SENSORS, BLIND + "normalize_observations=false");

        // The file has fuel (0), the goal (1, 2), the object (3, 4), gps (5, 6) and the action (7, 8).
        assertThat(start.floats("shared.memory.weight_ih_l0"))
                .startsWith(5, 6, 3, 4, 1, 2, 0, 0, 7, 8, 14, 15, 12, 13, 10, 11, 9, 0);
        assertThat(start.floats("shared.fuel.linear.weight")).as("the identity").containsExactly(1, 0);
        assertThat(start.floats("shared." + GOAL + ".linear.weight"))
                .as("the sine changes sign")
                .containsExactly(0, 1, -2, 3, 4, -5);
        assertThat(start.floats("shared.previous_action.bias")).containsExactly(0, 1);
        assertThat(start.floats("shared.previous_action.weight")).containsExactly(2, 4, 2, 4);
        assertThat(start.floats("shared.objectgoal.embedding.weight")).containsExactly(0, 1, 2, 3, 4, 5);
    }

    @Test
    void vectorsWithoutStatisticsKeepTheirMeaningThroughTraining() {
        blindPolicy();
        PretrainedStart start = PretrainedStart.from(file, SENSORS, BLIND);
        var samples = new Samples(start.policy().spec(), 1, false);
        Arrays.fill(samples.observations().floats(0), 30);
        start.policy().adaptInputs(samples, new int[] {0}, 1, new ParallelFor(1), Collective.LOCAL);

        assertThat(start.floats("shared.gps.linear.weight")).containsExactly(0, 16, 32, 48);
        Map<String, Tensor> after = PretrainedStart.tensors(start.policy());
        assertThat(after.get("normalizer.gps.variance").doubles()[0]).isCloseTo(256, within(1e-9));
        assertThat(after.get("normalizer.gps.mean").doubles()[0]).isCloseTo(0, within(1e-9));
        assertThat(start.description()).contains("The file has no statistics of gps, so these stay fixed");
    }

    @Test
    void theSimpleNetworkStacksColourBeforeDepth() {
        layer("net.visual_encoder.cnn.0", 32, 4, 8, 8);
        layer("net.visual_encoder.cnn.2", 64, 32, 4, 4);
        layer("net.visual_encoder.cnn.4", 32, 64, 3, 3);
        layer("net.visual_encoder.cnn.6", 2, 32);
        layer("action_distribution.linear", 2, 1);
        core(4);
        EnvSpec environment = seeing(Group.floats(GOAL, 2), DEPTH, RGB);
        PretrainedStart start = PretrainedStart.from(file, environment, SIMPLE + "shared=false");

        for (String tower : List.of("actor", "critic")) {
            float[] first = start.floats(tower + ".depth+rgb.cnn.0.weight");
            assertThat(new float[] {first[0], first[64], first[256]}).containsExactly(192, 0, 448);
            assertThat(start.floats(tower + ".memory.weight_ih_l0")).startsWith(0, 1, 2, 3);
        }
        assertThat(start.description().getFirst()).doesNotContain("fresh", "left");
        assertThatThrownBy(() -> PretrainedStart.from(file, environment, SIMPLE + "stack_images=false"))
                .hasMessageContainingAll(
                        "policy.stack_images=true", "is [32, 4, 8, 8], but the network needs [32, 1, 8, 8]");
    }

    @Test
    void aResNetStacksByNameAndCountsImages() {
        resNet("resnet18");
        put("net.visual_encoder.running_mean_and_var._mean", 1, 4, 1, 1);
        put("net.visual_encoder.running_mean_and_var._var", 1, 4, 1, 1);
        file.put("net.visual_encoder.running_mean_and_var._count", Tensor.of(List.of(), new float[] {10}));
        layer("net.visual_fc.1", 512, 8);
        String settings = CORE + "encoder=resnet18 pretrained_part=encoder ";
        PretrainedStart start = PretrainedStart.from(file, seeing(RGB, DEPTH), settings);

        assertThat(start.floats("shared.rgb+depth.backbone.conv1.0.weight")).startsWith(49);
        assertThat(start.loaded().get("normalizer.rgb+depth.mean").doubles()).containsExactly(1, 2, 3, 0);
        assertThat(start.loaded().get("normalizer.rgb+depth.count").longs()).containsExactly(10 * 36 * 36);
        assertThat(start.description().getFirst()).endsWith("left in the file: net.visual_fc.1");
        assertThatThrownBy(
                        () -> PretrainedStart.from(file, seeing(RGB, DEPTH), settings + "normalize_observations=false"))
                .hasMessageContainingAll("policy.normalize_observations=true", "running_mean_and_var._mean");
    }

    @Test
    void anotherBackboneIsNamedInFewLines() {
        resNet("se_resneXt50");

        assertThatThrownBy(() -> PretrainedStart.from(
                        file, seeing(RGB, DEPTH), CORE + "encoder=resnet18 pretrained_part=encoder"))
                .hasMessageContaining("policy.encoder=se_resnext50")
                .satisfies(
                        error -> assertThat(error.getMessage()).hasLineCount(10).endsWith(" more"));
    }

    @Test
    void continuousActionsHaveALinearEncodingAndASpread() {
        layer("net.prev_action_embedding", 2, 2);
        layer("action_distribution.mu_maybe_std", 2, 1);
        put("action_distribution.std", 2);
        core(5);
        PretrainedStart start = PretrainedStart.from(
                file,
                TestSpaces.GAUSSIAN.spec,
                CORE + "embedding_size=2 normalize_observations=false reset_critic=true");

        assertThat(start.floats("shared.previous_action.weight")).containsExactly(0, 1, 2, 3);
        assertThat(start.floats("log_std")).containsExactly(0, 1);
        assertThat(start.description().getFirst()).endsWith("fresh: value_head; left in the file: critic.fc");
    }

    @Test
    void defaultSettingsAreToldTheOnesThatFit() {
        blindPolicy();

        assertThatThrownBy(() -> PretrainedStart.from(file, SENSORS, ""))
                .hasMessageContaining("policy.vector_encoding=2 policy.embedding_size=2 policy.angles=[" + GOAL
                        + "] policy.hidden=[] policy.memory=gru policy.memory_size=1");
    }

    @Test
    void unknownTensorsAndWeightsThatAreNotFiniteAreRefused() {
        file.put("conv1.weight", Tensor.of(1));
        assertThatThrownBy(() -> PretrainedStart.from(file, SENSORS, BLIND))
                .hasMessageContaining("not named as in habitat-baselines");

        blindPolicy();
        assertThatThrownBy(() -> PretrainedStart.from(file, SENSORS, BLIND))
                .hasMessageContaining("tensor conv1.weight of [1] has no place");

        var diverged = new Checkpoint();
        file.tensors().tailMap("a").headMap("b").forEach(diverged::put);
        diverged.put("actor_critic.module.critic.fc.bias", Tensor.of(1e300));
        assertThatThrownBy(() -> PretrainedStart.from(diverged, SENSORS, BLIND))
                .hasMessageContaining("critic.fc.bias holds values that are not finite");

        diverged.put("actor_critic.module.critic.fc.bias", Tensor.of(0.25));
        assertThat(PretrainedStart.from(diverged, SENSORS, BLIND).floats("value_head.bias"))
                .containsExactly(0.25f);
    }
}
