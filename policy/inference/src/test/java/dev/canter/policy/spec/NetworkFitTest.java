package dev.canter.policy.spec;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.Policy;
import dev.canter.policy.SmallPolicies;
import dev.canter.policy.TestSpaces;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.config.Memory;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.layer.Shape;
import dev.canter.policy.vision.Flatten;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NetworkFitTest {
    @ParameterizedTest(name = "{0} x {1} x {2}")
    @CsvSource({"36, 37, 3", "48, 48, 2", "37, 36, 2"})
    void aNetworkForAnotherImageIsRefusedWithBothShapes(int height, int width, int channels) {
        EnvSpec environment =
                EnvSpec.of(ObservationSpace.of(Group.bytes("rgb", height, width, channels)), ActionSpace.discrete(2));
        var image = new InputSpec(
                "rgb", List.of("rgb"), new Shape(36, 37, 2), null, Sequential.of(), Sequential.of(new Flatten()));
        TowerSpec tower = SmallPolicies.tower("shared", List.of(image), null, environment.actions(), true);

        assertRefused(
                () -> new NetworkSpec(environment, List.of(tower), SmallPolicies.GAUSSIAN),
                "rgb",
                "[36, 37, 2]",
                List.of(height, width, channels).toString());
    }

    @Test
    void aNetworkForOtherActionsIsRefusedWithBothShapes() {
        NetworkSpec network = recurrent(Memory.GRU);

        assertRefused(
                () -> new NetworkSpec(TestSpaces.MULTI_DISCRETE.spec, network.towers(), network.gaussian()),
                "previous_action",
                "[3]",
                "[9]");
    }

    @Test
    void weightsOfAnotherMemoryAreRefusedWithBothShapes() {
        Checkpoint gru = SmallPolicies.checkpoint(SmallPolicies.initialized(recurrent(Memory.GRU)));
        Policy lstm = SmallPolicies.initialized(recurrent(Memory.LSTM));

        assertRefused(() -> lstm.load(gru), "actor.memory.weight_ih_l0", "[15, 5]", "[20, 5]");
    }

    @Test
    void aMemoryOfNoSizeIsRefused() {
        assertRefused(() -> new MemorySpec("core", Memory.GRU, 0, 0), "size of memory core", "layers of memory core");
    }

    private static NetworkSpec recurrent(Memory cell) {
        return SmallPolicies.recurrent(TestSpaces.CATEGORICAL.spec, cell, 1, false, true);
    }

    private static void assertRefused(ThrowingCallable attempt, String... words) {
        assertThatThrownBy(attempt).isInstanceOf(BadInputException.class).hasMessageContainingAll(words);
    }
}
