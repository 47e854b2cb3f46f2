package dev.canter.trainer.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;
import dev.canter.config.Variants;
import dev.canter.trainer.run.ResumedConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nested records, named entries and the records that those choose. */
public class NamedSettingsTest {
    public interface Gait {}

    public record Trot(@Setting("2") double beatsPerSecond) implements Gait {
        public Trot {
            new Problems().positive("beats_per_second", beatsPerSecond).throwIfAny();
        }
    }

    public record Walk() implements Gait {}

    public record Unlisted(@Setting("1") int hops) implements Gait {}

    public static final class Gaits implements Variants {
        @Override
        public List<Class<? extends Record>> records() {
            return List.of(Trot.class, Walk.class);
        }
    }

    record Lesson(
            @Setting(Setting.NESTED) Gait term,
            @Setting("1") double weight,
            @Setting("true") boolean enabled) {}

    record Exam(
            @Setting(value = Setting.NESTED, fixed = true) Gait term) {}

    record Yard(
            @Setting("3") int width,
            @Setting(value = Setting.NESTED, fixed = true) Map<String, Exam> exams) {}

    record School(
            @Setting(value = "builtin:plan", path = true) String plan,
            @Setting(Setting.NESTED) Map<String, Lesson> lessons,
            @Setting(Setting.NESTED) Yard yard) {}

    private static final Settings PRESET = Settings.empty().withPreset("school", """
            env:
              id: school
              lessons:
                warm_up: {term: walk, weight: 2}
                trot:
                brisk: {term: trot, beats_per_second: 3}
              yard: {exams: {trot: {}}}
            """);

    private static Config resolve(String... overrides) {
        return ExampleSchema.resolve(PRESET.withOverrides(List.of(overrides)));
    }

    private static ResumedConfig resume(String... overrides) {
        return ResumedConfig.resolve(
                resolve().toYaml(),
                PRESET.presetNames(),
                PRESET.withOverrides(List.of(overrides)),
                ExampleSchema.INSTANCE);
    }

    @Test
    void entriesKeepTheirOrderAndChooseTheirRecordByTermOrName() {
        School school = resolve("env.lessons.walk.enabled=no", "env.lessons.brisk.weight=5", "env.yard.width=4")
                .section(School.class);

        assertThat(school.lessons())
                .containsExactly(
                        Map.entry("warm_up", new Lesson(new Walk(), 2, true)),
                        Map.entry("trot", new Lesson(new Trot(2), 1, true)),
                        Map.entry("brisk", new Lesson(new Trot(3), 5, true)),
                        Map.entry("walk", new Lesson(new Walk(), 1, false)));
        assertThat(school.yard()).isEqualTo(new Yard(4, Map.of("trot", new Exam(new Trot(2)))));
    }

    @Test
    void savedSettingsRunAgainInTheSameOrder() {
        Config config = resolve("env.lessons.a.term=" + Unlisted.class.getName(), "env.lessons.a.hops=7");
        Config again = ExampleSchema.resolve(Settings.empty().withYaml("config.yaml", config.toYaml()));

        assertThat(again).isEqualTo(config);
        assertThat(again.section(School.class).lessons().keySet()).containsExactly("warm_up", "trot", "brisk", "a");
        assertThat(again.section(School.class).lessons()).containsEntry("a", new Lesson(new Unlisted(7), 1, true));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            env.lessons.brisk.wieght=2           | Did you mean env.lessons.brisk.weight?
            env.lessons.brsk.weight=2            | no term is called brsk. Did you mean brisk? Known: trot, walk
            env.lessons.brisk.term=trott         | there is no such term. Did you mean trot?
            env.lessons.x.term=java.lang.String  | no such term
            env.lessons.brisk.weight=heavy       | env.lessons.brisk.weight = heavy, but it must be a number
            env.lessons.trot.beats_per_second=-1 | env.lessons.trot.beats_per_second = -1.0, but it must be
            env.lessons.trot=off                 | Known there: env.lessons.trot.term
            env.lessons.warm_up.beats_per_second=1 | Known there: env.lessons.warm_up.term
            env.lessons=trot                     | it must hold named entries
            env.lessons.2nd.term=trot            | env.lessons.2nd is not a good name
            env.yard.widh=1                      | Did you mean env.yard.width?
            """)
    void aMistakeIsOneProblemWithItsFullKey(String override, String message) {
        assertThatThrownBy(() -> resolve(override))
                .isInstanceOfSatisfying(
                        BadInputException.class,
                        e -> assertThat(e.problems()).singleElement().asString().contains(message));
    }

    @Test
    void aResumeListsEntriesThatAreChangedSwitchedOffOrAdded() {
        assertThat(resume().changes()).isEmpty();
        assertThat(resume("env.lessons.trot.enabled=false", "env.lessons.walk.weight=3", "env.lessons.brisk.term=walk")
                        .changes())
                .map(Object::toString)
                .containsExactly(
                        "env.lessons.trot.enabled: true -> false",
                        "env.lessons.brisk.term: trot -> walk",
                        "env.lessons.walk: added");
    }

    @Test
    void aResumeRefusesToAddToFixedEntriesOrToChangeAFixedTerm() {
        assertThatThrownBy(() -> resume("env.yard.exams.walk.term=walk", "env.yard.exams.trot.beats_per_second=4"))
                .hasMessageContaining("env.yard.exams.walk is new, and does not fit the saved state")
                .hasMessageContaining("env.yard.exams.trot.beats_per_second: 2.0 -> 4.0 does not fit");
    }

    @Test
    void aRelativePathStartsWhereItWasWritten(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("run.yaml"), "env: {id: school, plan: plans/../a.xml}");

        assertThat(ExampleSchema.resolve(Settings.empty().withFile(file))
                        .section(School.class)
                        .plan())
                .isEqualTo(folder.resolve("a.xml").toString());
        assertThat(resolve("env.plan=b.xml").section(School.class).plan())
                .isEqualTo(Path.of("b.xml").toAbsolutePath().toString());
        assertThat(resolve("env.plan=builtin:other").section(School.class).plan())
                .isEqualTo("builtin:other");
    }
}
