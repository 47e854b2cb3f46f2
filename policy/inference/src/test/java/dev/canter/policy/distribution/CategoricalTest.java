package dev.canter.policy.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import dev.canter.env.space.Observations;
import dev.canter.policy.kernel.Matrix;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CategoricalTest {
    private static final float[] EDGE_LOGITS = {0f, -0f, Float.MIN_VALUE, 1e-8f, 1f, -1f, 40f, -800f, 3e38f, -3e38f};

    private final Observations observations = new Observations(
            EnvSpec.of(ObservationSpace.vector(1), ActionSpace.discrete(2))
                    .withActionMask()
                    .observations(),
            1);

    @Test
    void theShortcutForTwoOptionsGivesTheBitsOfTheGeneralPath() {
        // With a mask, even one that allows both options, the shortcut is not taken.
        int mask = observations.space().indexOf(ObservationSpace.ACTION_MASK);
        Arrays.fill(observations.bytes(mask), (byte) 1);
        for (float first : EDGE_LOGITS) {
            for (float second : EDGE_LOGITS) assertSameResults(first, second, mask);
        }
        var random = new Random(1);
        for (int i = 0; i < 1000; i++) {
            assertSameResults((float) random.nextGaussian(0, 5), (float) random.nextGaussian(0, 5), mask);
        }
    }

    private void assertSameResults(float first, float second, int mask) {
        assertThat(results(first, second, -1))
                .as("logits %s and %s", first, second)
                .isEqualTo(results(first, second, mask));
    }

    private List<Number> results(float first, float second, int maskGroup) {
        var logits = Matrix.allocate(1, 2);
        logits.set(0, 0, first);
        logits.set(0, 1, second);
        var distribution = new Categorical(0, 2, maskGroup);
        distribution.read(logits, 0, observations, 0);
        var gradient = Matrix.allocate(1, 2);
        distribution.backward(1, 0.5, 0.25, gradient, 0);
        return List.of(
                distribution.choose(null),
                distribution.choose(new Random(Float.floatToIntBits(first))),
                distribution.logProbability(0),
                distribution.logProbability(1),
                distribution.entropy(),
                gradient.get(0, 0),
                gradient.get(0, 1));
    }
}
