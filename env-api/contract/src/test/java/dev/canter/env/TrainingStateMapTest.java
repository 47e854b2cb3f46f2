package dev.canter.env;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TrainingStateMapTest {
    @Test
    void bothVersionsSurviveARoundTrip() {
        var counter = new TrainingState(7, List.of());
        TrainingState whole = RandomWalkEnv.vector(3, 1).exportState();

        assertThat(counter.toMap()).isEqualTo(Map.of("version", 1, "step_counter", 7L));
        assertThat(TrainingState.fromMap(Map.of("version", 1, "step_counter", 7)))
                .isEqualTo(counter);
        assertThat(whole.toMap()).containsEntry("version", 2);
        assertThat(TrainingState.fromMap(whole.toMap())).isEqualTo(whole);
    }

    static Stream<Map<String, ?>> refused() {
        return Stream.of(
                Map.of(),
                Map.of("version", 1),
                Map.of("version", 3, "step_counter", 1),
                Map.of("version", true, "step_counter", 1),
                Map.of("version", 1, "step_counter", -1),
                Map.of("version", 1, "step_counter", 1.0),
                Map.of("version", 1, "step_counter", 1, "rows", List.of()),
                Map.of("version", 2, "step_counter", 1),
                Map.of("version", 2, "step_counter", 1, "rows", List.of(4)),
                Map.of("version", 2, "step_counter", 1, "rows", List.of("?")));
    }

    @ParameterizedTest
    @MethodSource("refused")
    void anythingElseIsRefused(Map<String, ?> map) {
        assertThatThrownBy(() -> TrainingState.fromMap(map)).isInstanceOf(BadInputException.class);
    }
}
