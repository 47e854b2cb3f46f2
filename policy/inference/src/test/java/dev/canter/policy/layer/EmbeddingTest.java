package dev.canter.policy.layer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.policy.kernel.Kernels;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EmbeddingTest {
    private final LayerHarness harness =
            new LayerHarness(new Embedding("goal", 3, 2), Shape.vector(2), 2, Kernels.best());

    @Test
    void joinsTheRowsOfItsIdsAndSumsTheirGradients() {
        harness.set("goal.weight", new float[] {0, 1, 10, 11, 20, 21});
        assertThat(harness.forward(new float[] {2, 0, 2, 2})).containsExactly(20, 21, 0, 1, 20, 21, 20, 21);
        assertThat(harness.backward(new float[] {1, 2, 3, 4, 10, 20, 100, 200})).containsExactly(0, 0, 0, 0);
        assertThat(harness.gradient("goal.weight")).containsExactly(3, 4, 0, 0, 111, 222);
    }

    @ParameterizedTest
    @ValueSource(floats = {-1, 3, 0.5f, Float.NaN})
    void anIdOutsideTheTableIsRefused(float id) {
        assertThatThrownBy(() -> harness.forward(new float[] {0, 0, 0, id}))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("layer goal", "id " + id, "0 to 2");
    }

    @Test
    void anImageMustBeFlattenedFirst() {
        assertThatThrownBy(() -> new Embedding("goal", 3, 2).output(new Shape(4, 4, 1)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("goal", "[4, 4, 1]", "flatten");
    }
}
