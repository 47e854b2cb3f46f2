package dev.canter.policy.kernel.internal;

import static dev.canter.policy.Numerics.assertClose;
import static dev.canter.policy.Numerics.gaussians;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class AdamStepTest {
    /** Whole vectors and a remainder. */
    private static final int SIZE = 51;

    @Property(tries = 10, seed = "5")
    void adamFollowsItsFormulaWithTheSameBitsInBothLoops(@ForAll @IntRange(min = 1, max = 2000) int number) {
        var random = new Random(number);
        float[] weights = gaussians(SIZE, random);
        float[] gradient = gaussians(SIZE, random);
        float[] mean = gaussians(SIZE, random);
        float[] square = new float[SIZE];
        float[] expected = new float[SIZE];
        for (int i = 0; i < SIZE; i++) {
            square[i] = random.nextFloat();
            double g = 0.5 * gradient[i];
            double m = (0.9 * mean[i] + 0.1 * g) / (1 - Math.pow(0.9, number));
            double v = (0.999 * square[i] + 0.001 * g * g) / (1 - Math.pow(0.999, number));
            expected[i] = (float) (weights[i] - 0.1 * m / (Math.sqrt(v) + 0.01));
        }
        var best = new AdamStep(weights.clone(), gradient.clone(), mean.clone(), square.clone());
        var scalar = new AdamStep(weights, gradient, mean, square);
        best.prepare(number, 0.1, 0.01, 0.5);
        scalar.prepare(number, 0.1, 0.01, 0.5);

        best.apply(0, SIZE);
        scalar.applyScalar(0, SIZE);

        assertClose("weights", weights, expected, 1e-6);
        assertThat(gradient).containsOnly(0);
        assertThat(best).usingRecursiveComparison().isEqualTo(scalar);
    }

    @Test
    void aRangeOutsideTheArraysIsRefused() {
        var step = new AdamStep(new float[16], new float[16], new float[16], new float[16]);

        assertThatThrownBy(() -> step.apply(0, 32)).hasMessageContaining("[0, 32)");
    }
}
