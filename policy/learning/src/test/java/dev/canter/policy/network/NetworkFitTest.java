package dev.canter.policy.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.Rig;
import dev.canter.policy.Senses;
import dev.canter.policy.Task;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.config.Memory;
import dev.canter.policy.spec.MemorySpec;
import dev.canter.policy.spec.NetworkSpec;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NetworkFitTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            value = {
                "actor_inputs=[sonar] | policy.actor_inputs | sonar | goal",
                "critic_inputs=[goal,goal] | policy.critic_inputs | distinct | rgb",
                "actor_inputs=[action_mask] | policy.actor_inputs | action_mask | goal",
                "angles=[object] | policy.angles | object | goal",
                "shared=true critic_inputs=[goal] | policy.critic_inputs | goal | policy.shared",
                "crop=[40,36] | crop | [40, 36, 2] | [36, 37, 2]",
                "resize=20 | policy.encoder = flatten | [36, 36, 2] | [20, 20, 2]"
            })
    void settingsThatDoNotFitTheObservationsAreRefused(String options, String what, String wanted, String found) {
        assertRefused(Senses.with(Rig.of(Senses.SIGHTED), options)::build, what, wanted, found);
    }

    @ParameterizedTest(name = "{0} x {1} x {2}")
    @CsvSource({"36, 37, 3", "48, 48, 2", "37, 36, 2"})
    void aNetworkForAnotherImageIsRefusedWithBothShapes(int height, int width, int channels) {
        NetworkSpec network = Senses.remembering(Senses.SIGHTED, "none")
                .policy("actor_inputs", "[rgb]")
                .policy("shared", true)
                .build()
                .policy
                .spec();
        EnvSpec other =
                EnvSpec.of(ObservationSpace.of(Group.bytes("rgb", height, width, channels)), Senses.SIGHTED.actions());

        assertRefused(
                () -> new NetworkSpec(other, network.towers(), network.gaussian()),
                "rgb",
                "[36, 37, 2]",
                List.of(height, width, channels).toString());
    }

    @Test
    void aNetworkForOtherActionsIsRefusedWithBothShapes() {
        NetworkSpec network =
                Senses.remembering(Task.CATEGORICAL.spec, "gru").build().policy.spec();

        assertRefused(
                () -> new NetworkSpec(Task.MULTI_DISCRETE.spec, network.towers(), network.gaussian()),
                "previous_action",
                "[3]",
                "[9]");
    }

    @Test
    void weightsOfAnotherMemoryAreRefusedWithBothShapes() {
        Checkpoint gru =
                Senses.remembering(Task.CATEGORICAL.spec, "gru").build().state();
        Rig lstm = Senses.remembering(Task.CATEGORICAL.spec, "lstm").build();

        assertRefused(() -> lstm.policy.load(gru), "actor.memory.weight_ih_l0", "[15, 4]", "[20, 4]");
    }

    @Test
    void aMemoryOfNoSizeIsRefused() {
        assertRefused(() -> new MemorySpec("core", Memory.GRU, 0, 0), "size of memory core", "layers of memory core");
    }

    @Test
    void anEnvironmentMayShowAPreviousActionOfItsOwn() {
        var environment =
                EnvSpec.of(ObservationSpace.of(Group.floats("previous_action", 2)), ActionSpace.continuous(2, -1, 1));

        assertThat(Senses.remembering(environment, "gru")
                        .build()
                        .collect(0)
                        .learn()
                        .get("grad_norm"))
                .isPositive();
    }

    private static void assertRefused(ThrowingCallable attempt, String... words) {
        assertThatThrownBy(attempt).isInstanceOf(BadInputException.class).hasMessageContainingAll(words);
    }
}
