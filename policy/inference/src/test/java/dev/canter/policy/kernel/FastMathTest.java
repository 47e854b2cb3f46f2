package dev.canter.policy.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FastMathTest {
    @Test
    void staysWithinItsStatedError() {
        for (double x = -705; x < 705; x += 0.0713) {
            double exact = StrictMath.exp(x);
            assertThat(FastMath.exp(x) / exact).isCloseTo(1, within(1e-9));
            assertThat(FastMath.log(exact)).isCloseTo(StrictMath.log(exact), within(1e-9));
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, -800, Double.MIN_VALUE})
    void isExactAtTheEdges(double x) {
        assertThat((Object) FastMath.exp(x)).isEqualTo(StrictMath.exp(x));
        assertThat((Object) FastMath.log(x)).isEqualTo(StrictMath.log(x));
    }

    @Test
    void aCertainOutcomeHasALogarithmOfExactlyZero() {
        assertThat(FastMath.log(1)).isZero();
    }
}
