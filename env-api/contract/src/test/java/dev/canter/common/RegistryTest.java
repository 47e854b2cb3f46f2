package dev.canter.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.internal.Suggestions;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegistryTest {
    private record Tool(String name, int version) implements Named {}

    private final Registry<Tool> tools =
            new Registry<>("tool", List.of(new Tool("wrench", 1), new Tool("hammer", 1), new Tool("wrench", 2)));

    @Test
    void namesAreSortedAndTheFirstOfANameWins() {
        assertThat(tools.names()).containsExactly("hammer", "wrench");
        assertThat(tools.get("tool.id", "wrench").version()).isOne();
        assertThat(tools.find("saw")).isEmpty();
    }

    @Test
    void anUnknownNameGetsTheNearestAndAllKnownOnes() {
        assertThatThrownBy(() -> tools.get("tool.id", "Hamer"))
                .isInstanceOf(BadInputException.class)
                .hasMessage("tool.id = Hamer, but there is no such tool. Did you mean hammer? Known: hammer, wrench");
    }

    @ParameterizedTest
    @CsvSource({"WRENCH, wrench", "wernch, wrench", "hammers, hammer", "saw,", "'',"})
    void onlyNearNamesAreSuggested(String typed, String meant) {
        assertThat(Suggestions.nearest(typed, tools.names())).isEqualTo(Optional.ofNullable(meant));
    }
}
