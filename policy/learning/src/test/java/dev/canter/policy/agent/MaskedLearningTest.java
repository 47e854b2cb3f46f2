package dev.canter.policy.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.Rig;
import dev.canter.policy.Senses;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MaskedLearningTest {
    private static final int OPTIONS = 1000;

    private final Rig rig = Senses.remembering(
                    EnvSpec.of(ObservationSpace.vector(1), ActionSpace.discrete(OPTIONS))
                            .withActionMask(),
                    "gru")
            .ppo("entropy_coef", 1)
            .ppo("lr", 0.01)
            .build();
    private final byte[] mask = rig.samples.observations().bytes(ObservationSpace.ACTION_MASK);

    @Test
    void learningAndTheEntropyCountOnlyLegalOptions() {
        rig.collect(0);
        Arrays.fill(mask, (byte) 0);
        Random[] random = {new Random(1)};
        for (int slot : rig.trainable()) {
            Arrays.fill(mask, slot * OPTIONS + 7, slot * OPTIONS + 10, (byte) 1);
            rig.actor.sample(rig.samples, new int[] {slot}, 1, random);
        }

        assertThat(rig.learn().get("dist_entropy")).isCloseTo(Math.log(3), within(0.01));

        float[] biases = rig.state().tensor("policy.action_head.bias").floats();
        assertThat(IntStream.range(0, OPTIONS).filter(option -> biases[option] != 0))
                .containsExactly(7, 8, 9);
    }
}
