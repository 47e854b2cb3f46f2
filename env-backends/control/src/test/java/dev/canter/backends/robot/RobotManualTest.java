package dev.canter.backends.robot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.config.Variants;
import dev.canter.env.robot.ActionTerm;
import dev.canter.env.robot.CommandTerm;
import dev.canter.env.robot.CurriculumTerm;
import dev.canter.env.robot.EventTerm;
import dev.canter.env.robot.ObservationTerm;
import dev.canter.env.robot.RewardTerm;
import dev.canter.env.robot.TerminationTerm;
import dev.canter.env.settings.Binder;
import dev.canter.env.settings.Key;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class RobotManualTest {
    private static final Path MANUAL = Path.of("..", "..", "docs", "robots.md");

    static Stream<Arguments> kinds() {
        return Stream.of(
                Arguments.of("Actions", TermEntry.Action.class, ActionTerm.class),
                Arguments.of("Observations", TermEntry.Observation.class, ObservationTerm.class),
                Arguments.of("Commands", TermEntry.Command.class, CommandTerm.class),
                Arguments.of("Rewards and metrics", TermEntry.Reward.class, RewardTerm.class),
                Arguments.of("Terminations", TermEntry.Termination.class, TerminationTerm.class),
                Arguments.of("Events", TermEntry.Event.class, EventTerm.class),
                Arguments.of("Curricula", TermEntry.Curriculum.class, CurriculumTerm.class));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("kinds")
    void eachTableHasTheTermsAndKeysOfTheRecords(String heading, Class<? extends Record> entry, Class<?> kind)
            throws IOException {
        List<Key> common = Binder.keys(entry, "").stream()
                .filter(key -> !Set.of("", "term", "enabled").contains(key.name()))
                .toList();
        List<String> expected = new ArrayList<>(List.of("| Term | Keys |", "| any | " + written(common) + " |"));
        Variants.of(kind)
                .forEach((name, type) -> expected.add("| `" + name + "` | " + written(Binder.keys(type, "")) + " |"));

        assertThat(section(heading)
                        .filter(line -> line.startsWith("| "))
                        .map(line -> line.substring(0, line.lastIndexOf(" | ") + 2)))
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void theTableOfSettingsMatchesTheRecord() throws IOException {
        assertThat(section("Settings").filter(line -> line.matches("\\| \\**`env.*")))
                .containsExactlyElementsOf(Binder.keys(RobotSettings.class, "env").stream()
                        .map(key -> "| " + written(List.of(key)) + " | " + (key.fixed() ? "yes" : "") + " | "
                                + key.doc() + " |")
                        .toList());
    }

    private static Stream<String> section(String heading) throws IOException {
        return Files.readAllLines(MANUAL).stream()
                .dropWhile(line -> !line.matches("#+ " + heading))
                .skip(1)
                .takeWhile(line -> !line.startsWith("##"));
    }

    private static String written(List<Key> keys) {
        return keys.stream()
                .map(key -> key.required()
                        ? "**`" + key.name() + "`**"
                        : "`" + key.name() + (key.type().equals(Key.ENTRIES) ? "" : "=" + key.defaultValue()) + "`")
                .collect(Collectors.joining(", "));
    }
}
