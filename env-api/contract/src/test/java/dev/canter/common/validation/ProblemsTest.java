package dev.canter.common.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProblemsTest {
    @Test
    void allProblemsAreReportedTogether() {
        Problems problems = new Problems()
                .atLeast("threads", 0, 1)
                .collect(() -> new Problems().fraction("gamma", 2).throwIfAny());

        assertThatThrownBy(problems::throwIfAny)
                .isInstanceOf(BadInputException.class)
                .hasMessage("""
                2 problems:
                  - threads = 0, but it must be at least 1
                  - gamma = 2.0, but it must be from 0 to 1""");
    }

    @Test
    void valuesOnTheEdgesPass() {
        Problems problems = new Problems()
                .atLeast("a", 1, 1)
                .positiveOrUnset("b", -1, "for none")
                .positive("c", Double.MIN_VALUE)
                .notNegative("d", 0)
                .fraction("e", 1);

        assertThat(problems.isEmpty()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(doubles = {Double.NaN, Double.POSITIVE_INFINITY, -0.1})
    void noRangeAdmitsANonFiniteOrNegativeNumber(double value) {
        Problems problems =
                new Problems().positive("a", value).notNegative("b", value).fraction("c", value);

        assertThatThrownBy(problems::throwIfAny)
                .isInstanceOfSatisfying(
                        BadInputException.class, e -> assertThat(e.problems()).hasSize(3));
    }
}
