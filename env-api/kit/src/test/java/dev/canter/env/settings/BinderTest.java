package dev.canter.env.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BinderTest {
    private enum Gait {
        WALK,
        FLYING_TROT
    }

    private record Horse(
            @Setting(value = "4", fixed = true, doc = "Legs.")
            int numLegs,

            @Setting("1e6") long steps,
            @Setting("3e-4") double rate,
            @Setting("0.5") float drag,
            @Setting("false") boolean useGPS,
            @Setting("walk") Gait gait,
            @Setting("") String name,
            @Setting("[64, 64]") List<Integer> widths,
            @Setting("[]") List<String> tags) {
        Horse {
            new Problems().atLeast("horse.num_legs", numLegs, 1).throwIfAny();
        }
    }

    private static Horse horse(String key, Object value) {
        return Binder.bind(Horse.class, "horse", Map.of("horse." + key, value));
    }

    @Test
    void defaultsComeFromTheAnnotations() {
        assertThat(Binder.defaults(Horse.class))
                .isEqualTo(new Horse(4, 1_000_000, 3e-4, 0.5f, false, Gait.WALK, "", List.of(64, 64), List.of()));
    }

    @Test
    void valuesBindToAnEqualRecord() {
        var horse = new Horse(3, Long.MAX_VALUE, -0.0, 0.1f, true, Gait.FLYING_TROT, " [x ", List.of(), List.of("a,b"));

        var values = Binder.values("horse", horse);

        assertThat(values.keySet()).startsWith("horse.num_legs", "horse.steps").contains("horse.use_gps");
        assertThat(Binder.bind(Horse.class, "horse", values)).isEqualTo(horse);
    }

    @Test
    void keysAreDescribed() {
        assertThat(Binder.keys(Horse.class, "horse"))
                .startsWith(new Key("horse.num_legs", "integer", "4", "Legs.", true, false))
                .extracting(Key::type)
                .contains("one of walk, flying_trot", "list of integers", "number", "boolean", "string");
    }

    @ParameterizedTest
    @CsvSource({
        "1e6, 1000000",
        "2.5e9, 2500000000",
        "1E10, 10000000000",
        "1_000_000, 1000000",
        "-1.0, -1",
        "+7, 7",
        "010, 10",
        "9007199254740993, 9007199254740993",
        "9.223372036854775807e18, 9223372036854775807",
        "0e99999999999, 0"
    })
    void wholeNumbersAreExact(String text, long expected) {
        assertThat(horse("steps", text).steps()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            steps    | 1.5                     | a whole number
            steps    | 1.00000000000000000001  | a whole number
            steps    | 1e-999999999            | a whole number
            steps    | 1e999999999             | at most 9223372036854775807
            steps    | 9223372036854775808     | at most 9223372036854775807
            steps    | 0x10                    | such as 128
            steps    | ١٢                      | such as 128
            num_legs | 2.5e9                   | at most 2147483647
            num_legs | -3e9                    | at least -2147483648
            rate     | 0,5                     | no comma
            rate     | 1e999999999             | 1e308
            rate     | 1e-400                  | 5e-324
            rate     | NaN                     | a number
            rate     | 1f                      | a number
            drag     | 1e39                    | 3e38
            use_gps  | maybe                   | true or false
            gait     | wakk                    | one of walk, flying_trot. Did you mean walk?
            widths   | [64,                    | a list such as
            widths   | [64,,64]                | a list such as
            """)
    void aWrongValueIsNamedWithItsKeyAndAFix(String key, String value, String fix) {
        assertThatThrownBy(() -> horse(key, value))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("horse." + key + " = " + value + ", but it must be ")
                .hasMessageContaining(fix);
    }

    @Test
    void aHugeValueIsRefusedWithoutBeingRepeated() {
        assertThatThrownBy(() -> horse("steps", "9".repeat(4_000_000)))
                .message()
                .contains("at most 1000 digits")
                .hasSizeLessThan(300);
    }

    @ParameterizedTest
    @CsvSource({"True, true", "YES, true", "on, true", "1, true", "False, false", "no, false", "Off, false", "0, false"
    })
    void booleansAreReadAsPeopleWriteThem(String text, boolean expected) {
        assertThat(horse("use_gps", text).useGPS()).isEqualTo(expected);
    }

    @Test
    void javaValuesAreTakenAtTheirDecimalMeaning() {
        assertThat(horse("rate", 0.1f).rate()).isEqualTo(0.1);
        assertThat(horse("rate", Double.NEGATIVE_INFINITY).rate()).isEqualTo(Double.NEGATIVE_INFINITY);
        assertThat(horse("steps", 2.5e9).steps()).isEqualTo(2_500_000_000L);
        assertThat(horse("name", Path.of("stable")).name()).isEqualTo("stable");
        assertThat(horse("widths", List.of(8L, "1e2")).widths()).containsExactly(8, 100);
        assertThatThrownBy(() -> horse("name", List.of("a"))).hasMessageContaining("not a list");
    }

    @Test
    void listsMayBeBareOrQuoted() {
        assertThat(horse("widths", "32,16").widths()).containsExactly(32, 16);
        assertThat(horse("tags", "['a, b', \"]\", it's ]").tags()).containsExactly("a, b", "]", "it's");
        assertThatThrownBy(() -> horse("widths", "[1, x]")).hasMessageStartingWith("horse.widths[1] = x");
    }

    @ParameterizedTest
    @ValueSource(strings = {"de-DE", "tr-TR", "ar-EG"})
    void theLocaleChangesNothing(String tag) {
        record Lights(
                @Setting("FLYING-TROT") Gait gaitIndex,
                @Setting("0.25") double level) {}
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag(tag));
        try {
            assertThat(Binder.values("", Binder.defaults(Lights.class)))
                    .isEqualTo(Map.of("gait_index", Gait.FLYING_TROT, "level", 0.25));
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void unreadableValuesAndTheRecordsOwnChecksAreReportedTogether() {
        var values = Map.of("horse.num_legs", "0", "horse.rate", "fast", "horse.gait", "gallop");

        assertThatThrownBy(() -> Binder.bind(Horse.class, "horse", values))
                .hasMessageContainingAll("3 problems", "num_legs = 0", "rate = fast", "gait = gallop");
    }

    @Test
    void aMissingRequiredValueIsReportedOnce() {
        record Stable(@Setting(Setting.REQUIRED) String id) {
            Stable {
                new Problems().require(!id.isEmpty(), "env.id", id, "a name").throwIfAny();
            }
        }
        assertThatThrownBy(() -> Binder.bind(Stable.class, "env", Map.of()))
                .hasMessage("env.id is required (string): add env.id=VALUE");
    }

    @Test
    void aPlainIllegalArgumentIsBadInputToo() {
        record Field(@Setting("1") int size) {
            Field {
                if (size < 1) throw new IllegalArgumentException("size must be positive");
            }
        }
        assertThatThrownBy(() -> Binder.bind(Field.class, "env", Map.of("env.size", 0)))
                .isInstanceOf(BadInputException.class)
                .hasMessage("Field refuses the env.* settings: size must be positive");
    }

    @Test
    void aRecordThatCannotHoldSettingsSaysWhy() {
        record Odd(
                int bare,
                @Setting("x") Thread thread,
                @Setting("many") int count) {}

        assertThatThrownBy(() -> Binder.defaults(Odd.class))
                .hasMessageContainingAll("bare has no @Setting", "is a java.lang.Thread", "The default of", "many");
    }
}
