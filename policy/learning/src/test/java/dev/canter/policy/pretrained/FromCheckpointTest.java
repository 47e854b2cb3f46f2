package dev.canter.policy.pretrained;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.AgentFixture;
import dev.canter.policy.Policy;
import dev.canter.policy.SmallPolicies;
import dev.canter.policy.TestSpaces;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.config.Activation;
import dev.canter.policy.config.PolicyConfig;
import dev.canter.policy.factory.ActorCritic;
import dev.canter.policy.layer.Dense;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.TowerSpec;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FromCheckpointTest {
    private static final Group RGB = Group.bytes("rgb", 36, 36, 3);
    private static final Group DEPTH = Group.floats("depth", 36, 36, 1);
    private static final Group SPEED = Group.floats("speed", 2);
    private static final EnvSpec CAMERA = EnvSpec.of(ObservationSpace.of(RGB, SPEED), ActionSpace.continuous(2, -1, 1));
    private static final EnvSpec RGBD = EnvSpec.of(ObservationSpace.of(RGB, DEPTH), ActionSpace.discrete(2));
    private static final String SMALL = "hidden=[4] encoder_size=6 memory=gru memory_size=5 ";

    private static Checkpoint trained(EnvSpec environment, String settings) {
        AgentFixture.Builder builder =
                AgentFixture.of(environment).rows(2).ppo("num_steps", 4).oneStep();
        PretrainedStart.parse(SMALL + settings).forEach(builder::policy);
        return builder.build().train(0, 1).state();
    }

    private static Tensor saved(Checkpoint file, String name) {
        return file.tensor(Policy.PREFIX + name);
    }

    @Test
    void theWholePolicyComesWithItsStatistics() {
        Checkpoint file = trained(CAMERA, "");
        PretrainedStart start = PretrainedStart.from(file, CAMERA, SMALL);

        assertThat(start.loaded())
                .containsKeys("log_std", "normalizer.speed.count")
                .allSatisfy((name, tensor) -> assertThat(tensor).isEqualTo(saved(file, name)));
        assertThat(start.description())
                .singleElement()
                .asString()
                .startsWith("Loaded the whole policy")
                .doesNotContain("fresh", "left");
    }

    @Test
    void aSharedNetworkStartsBothTowers() {
        Checkpoint file = trained(CAMERA, "shared=true");

        assertThat(PretrainedStart.from(file, CAMERA, SMALL).loaded())
                .allSatisfy((name, tensor) ->
                        assertThat(tensor).isEqualTo(saved(file, name.replaceFirst("^(actor|critic)\\.", "shared."))));
    }

    @Test
    void anExtraHeadIsLoadedIfBothHaveItAndIsNeededByNeither() {
        PolicyConfig config = PretrainedStart.config(SMALL + "shared=true pretrained_weights=file");
        NetworkSpec plain = new ActorCritic().describe(config, CAMERA);
        TowerSpec tower = plain.actor();
        Map<String, LayerSpec> extra = Map.of("aux", new Dense("aux", 3, Activation.NONE, 1));
        var extended = new NetworkSpec(
                CAMERA,
                List.of(new TowerSpec(
                        tower.inputs(), tower.body(), tower.memory(), tower.actionHead(), tower.valueHead(), extra)),
                plain.gaussian());
        Checkpoint with = SmallPolicies.checkpoint(SmallPolicies.initialized(extended));
        Checkpoint without = SmallPolicies.checkpoint(SmallPolicies.initialized(plain));

        assertThat(PretrainedWeights.fit(with, config, extended).description().getFirst())
                .doesNotContain("aux");
        assertThat(PretrainedWeights.fit(with, config, plain).description().getFirst())
                .endsWith("left in the file: aux");
        assertThat(PretrainedWeights.fit(without, config, extended)
                        .description()
                        .getFirst())
                .endsWith("fresh: aux");
    }

    @Test
    void separateTowersStartASharedOneOnlyWithoutTheirCritic() {
        Checkpoint file = trained(CAMERA, "");

        assertThatThrownBy(() -> PretrainedStart.from(file, CAMERA, SMALL + "shared=true"))
                .hasMessageContainingAll("policy.shared=false", "tensor critic.hidden.0.bias of [4] has no place");
        PretrainedStart start = PretrainedStart.from(file, CAMERA, SMALL + "shared=true reset_critic=true");
        assertThat(start.loaded().get("shared.hidden.0.weight")).isEqualTo(saved(file, "actor.hidden.0.weight"));
        assertThat(start.changed()).noneMatch(name -> name.startsWith("value_head"));
    }

    @Test
    void aResetCriticKeepsOnlyItsEncoderAndMayReadOtherGroups() {
        Checkpoint file = trained(CAMERA, "actor_inputs=[rgb]");
        PretrainedStart start =
                PretrainedStart.from(file, CAMERA, SMALL + "actor_inputs=[rgb] critic_inputs=[rgb] reset_critic=true");

        assertThat(start.changed())
                .contains("action_head.weight", "actor.rgb.linear.weight", "critic.rgb.cnn.0.weight")
                .noneMatch(name -> name.matches("value_head.*|critic\\.(?!rgb\\.cnn).*"));
        assertThat(start.loaded().get("critic.rgb.cnn.0.weight")).isEqualTo(saved(file, "critic.rgb.cnn.0.weight"));
        assertThat(start.description().getFirst())
                .contains("all but the critic", "fresh: critic.rgb.linear", "normalizer.speed");
    }

    @Test
    void anEncoderGoesIntoEveryTowerOfAnotherTask() {
        Checkpoint file = trained(CAMERA, "shared=true");
        var other = EnvSpec.of(ObservationSpace.of(Group.bytes("eye", 48, 40, 3), SPEED), ActionSpace.discrete(3));
        PretrainedStart start = PretrainedStart.from(file, other, "pretrained_part=encoder train_encoder=false");

        assertThat(start.changed()).hasSize(2 * 6 + 3).allSatisfy(name -> {
            assertThat(name).matches("(actor|critic)\\.eye\\.cnn\\..*|normalizer\\.eye\\..*");
            assertThat(start.loaded().get(name))
                    .isEqualTo(saved(
                            file, name.replaceFirst("^(actor|critic)", "shared").replace("eye", "rgb")));
        });
    }

    @Test
    void stackedImagesMayChangePlaces() {
        Checkpoint file = trained(RGBD, "shared=true stack_images=true");
        PretrainedStart start =
                PretrainedStart.from(file, RGBD, SMALL + "shared=true stack_images=true actor_inputs=[depth,rgb]");

        double[] mean = saved(file, "normalizer.rgb+depth.mean").doubles();
        assertThat(start.loaded().get("normalizer.depth+rgb.mean").doubles())
                .containsExactly(mean[3], mean[0], mean[1], mean[2]);
        assertThat(start.floats("shared.depth+rgb.cnn.0.weight"))
                .startsWith(Arrays.copyOfRange(
                        saved(file, "shared.rgb+depth.cnn.0.weight").floats(), 3 * 64, 4 * 64));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hidden=[7] | policy.hidden=[4] | hidden.0.bias is [4], but the network needs [7]
            memory=lstm | policy.memory=gru | is [15, 4], but the network needs [20, 4]
            memory_layers=2 | policy.memory_layers=1 | actor.memory.weight_ih_l1 is missing
            encoder_size=8 | policy.encoder_size=6 | actor.rgb.linear.bias is [6]
            encoder=resnet18 | policy.encoder=simple_cnn | backbone.conv1.0.weight is missing
            normalize_observations=false | policy.normalize_observations=true | rgb.mean of [3] has no place
            vector_encoding=3 | policy.vector_encoding=0 | actor.speed.linear.weight is missing
            embedding_size=3 | policy.embedding_size=32 | actor.previous_action.bias is [32]
            use_std_param=false | policy.use_std_param=true | log_std of [2] has no place
            resize=48 | policy.resize | is [6, 32], but the network needs [6, 128]
            """)
    void aMisfitNamesTheTensorAndTheSetting(String setting, String advice, String tensor) {
        assertThatThrownBy(() -> PretrainedStart.from(trained(CAMERA, ""), CAMERA, SMALL + setting))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(advice, tensor);
    }

    @Test
    void whatShapesDoNotShowIsNotPassedOver() {
        Checkpoint file = trained(RGBD, "");

        assertThatThrownBy(() -> PretrainedStart.from(file, RGBD, SMALL + "actor_inputs=[depth,rgb]"))
                .hasMessageContaining("policy.actor_inputs = [rgb, depth]");
        assertThatThrownBy(() -> PretrainedStart.from(file, RGBD, SMALL + "activation=relu"))
                .hasMessageContaining("policy.activation = tanh");
    }

    @Test
    void anEncoderNeedsImagesOnBothSidesAndAFile() {
        EnvSpec blind = TestSpaces.GAUSSIAN.spec;

        assertThatThrownBy(() -> PretrainedStart.from(trained(CAMERA, ""), blind, "pretrained_part=encoder"))
                .hasMessageContaining("the network has no image encoder");
        assertThatThrownBy(() -> PretrainedStart.from(trained(blind, ""), CAMERA, "pretrained_part=encoder"))
                .hasMessageContaining("tensor actor.rgb.cnn.0.weight is missing");
        assertThatThrownBy(() -> PretrainedStart.config("pretrained_part=encoder"))
                .hasMessageContaining("policy.pretrained_weights");
    }
}
