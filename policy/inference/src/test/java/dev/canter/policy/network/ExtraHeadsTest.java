package dev.canter.policy.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.env.space.EnvSpec;
import dev.canter.policy.TestSpaces;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.config.Activation;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.layer.Dense;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.spec.GaussianSpec;
import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.TowerSpec;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ExtraHeadsTest {
    private static final Map<String, LayerSpec> TWO_HEADS = Map.of("speed", dense("s", 2), "depth", dense("d", 4));

    @Test
    void extraHeadsRunOnlyWhileLearningAndFollowTheOthersByName() {
        var policy = new NetworkPolicy(network(TWO_HEADS), Kernels.scalar());

        assertThat(policy.newTowers(1, true)[0].heads().keySet()).containsExactly("action", "value", "depth", "speed");
        assertThat(policy.newTowers(1, false)[0].heads().keySet()).containsExactly("action", "value");
    }

    @Test
    void aCheckpointKeepsExtraHeadsAndTheirWeights() {
        Checkpoint checkpoint = saved(network(TWO_HEADS));

        assertThat(NetworkPolicy.describedBy(checkpoint)).contains(network(TWO_HEADS));
        assertThat(checkpoint.tensors()).containsKeys("policy.s.weight", "policy.d.weight");
    }

    @Test
    void aNetworkWithoutExtraHeadsStoresNoFieldForThem() {
        Checkpoint checkpoint = saved(network(Map.of()));

        assertThat(checkpoint.text("network")).doesNotContain("extra_heads");
        assertThat(NetworkPolicy.describedBy(checkpoint)).contains(network(Map.of()));
    }

    @Test
    void anExtraHeadCannotTakeTheNameOfAnother() {
        assertThatThrownBy(() -> network(Map.of("value", dense("second", 1))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("two heads named value");
    }

    private static Checkpoint saved(NetworkSpec network) {
        var checkpoint = new Checkpoint();
        new NetworkPolicy(network, Kernels.scalar()).save(checkpoint);
        return checkpoint;
    }

    private static NetworkSpec network(Map<String, LayerSpec> extraHeads) {
        EnvSpec environment = TestSpaces.CATEGORICAL.spec;
        var tower = new TowerSpec(
                List.of(InputSpec.vector(environment.observations().groups().get(0), false)),
                Sequential.of(dense("body", 5)),
                null,
                dense("action", 3),
                dense("value", 1),
                extraHeads);
        return new NetworkSpec(
                environment, List.of(tower), new GaussianSpec(true, false, false, true, false, 0, -5, 2));
    }

    private static Dense dense(String name, int outputs) {
        return new Dense(name, outputs, Activation.NONE, 1);
    }
}
