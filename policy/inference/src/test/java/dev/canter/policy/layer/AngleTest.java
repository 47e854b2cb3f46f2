package dev.canter.policy.layer;

import dev.canter.policy.Numerics;
import dev.canter.policy.kernel.Kernels;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AngleTest {
    @Test
    void eachRowGetsTheCosineAndSineOfItsOwnAngle() {
        float quarter = (float) (Math.PI / 2);

        float[] encoded = new LayerHarness(new Angle(), Shape.vector(2), 3, Kernels.best())
                .forward(new float[] {7, 0, 8, quarter, 9, -2 * quarter});

        Numerics.assertClose("encoding", encoded, new float[] {7, 1, 0, 8, 0, 1, 9, -1, 0}, 1e-6);
    }

    @Test
    void isAccurateOverManyTurns() {
        var layer = new LayerHarness(new Angle(), Shape.vector(1), 1, Kernels.best());
        for (int i = -500; i < 500; i++) {
            float angle = 0.37f * i;
            float[] expected = {(float) Math.cos(angle), (float) Math.sin(angle)};
            Numerics.assertClose("at " + angle, layer.forward(new float[] {angle}), expected, 1e-7);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 16})
    void hasTheGradientsOfFiniteDifferences(int width) {
        new LayerHarness(new Angle(), Shape.vector(width), 3, Kernels.best()).assertGradientsMatchFiniteDifferences(1);
    }
}
