package dev.canter.policy.factory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.AgentFixture;
import dev.canter.policy.MixedInputs;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ActorCriticTest {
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
        assertRefused(MixedInputs.with(AgentFixture.of(MixedInputs.SIGHTED), options)::build, what, wanted, found);
    }

    @Test
    void anEnvironmentMayShowAPreviousActionOfItsOwn() {
        var environment =
                EnvSpec.of(ObservationSpace.of(Group.floats("previous_action", 2)), ActionSpace.continuous(2, -1, 1));

        assertThat(MixedInputs.remembering(environment, "gru")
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
