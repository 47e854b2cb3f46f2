package dev.canter.policy.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.AgentFixture;
import dev.canter.policy.MixedInputs;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MaskedLearningTest {
    private static final int OPTIONS = 1000;

    private final AgentFixture fixture = MixedInputs.remembering(
                    EnvSpec.of(ObservationSpace.vector(1), ActionSpace.discrete(OPTIONS))
                            .withActionMask(),
                    "gru")
            .ppo("entropy_coef", 1)
            .ppo("lr", 0.01)
            .build();
    private final byte[] mask = fixture.samples.observations().bytes(ObservationSpace.ACTION_MASK);

    @Test
    void learningAndTheEntropyCountOnlyLegalOptions() {
        fixture.collect(0);
        Arrays.fill(mask, (byte) 0);
        Random[] random = {new Random(1)};
        for (int slot : fixture.trainable()) {
            Arrays.fill(mask, slot * OPTIONS + 7, slot * OPTIONS + 10, (byte) 1);
            fixture.actor.sample(fixture.samples, new int[] {slot}, 1, random);
        }

        assertThat(fixture.learn().get("dist_entropy")).isCloseTo(Math.log(3), within(0.01));

        float[] biases = fixture.state().tensor("policy.action_head.bias").floats();
        assertThat(IntStream.range(0, OPTIONS).filter(option -> biases[option] != 0))
                .containsExactly(7, 8, 9);
    }
}
