package dev.canter.env.math;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TrigTest {
    @ParameterizedTest
    @ValueSource(doubles = {1e-9, 1, 10, 1e3, 1e6, 1e18})
    void sineAndCosineAgreeWithStrictMath(double range) {
        double worst = new Random(1)
                .doubles(100_000, -range, range)
                .map(TrigTest::error)
                .max()
                .orElseThrow();

        assertThat(worst).isLessThan(3e-16);
    }

    @Test
    void theSeamsBetweenQuadrantsAreAsExact() {
        for (int eighth = -40; eighth <= 40; eighth++) {
            double seam = eighth * Math.PI / 4;
            for (double angle : new double[] {Math.nextDown(seam), seam, Math.nextUp(seam)}) {
                assertThat(error(angle)).isLessThan(3e-16);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {Double.NaN, Double.POSITIVE_INFINITY})
    void aNonFiniteAngleGivesNaN(double angle) {
        assertThat(Trig.sin(angle)).isNaN();
        assertThat(Trig.cos(angle)).isNaN();
    }

    @ParameterizedTest
    @CsvSource({"3, 0", "-3, 0", "4, 1", "-4, -1", "20, 3"})
    void wrappingTakesOffWholeTurns(double angle, int turns) {
        assertThat(Trig.wrap(angle)).isEqualTo(angle - turns * (2 * Math.PI));
    }

    private static double error(double angle) {
        return Math.max(
                Math.abs(Trig.sin(angle) - StrictMath.sin(angle)), Math.abs(Trig.cos(angle) - StrictMath.cos(angle)));
    }
}
