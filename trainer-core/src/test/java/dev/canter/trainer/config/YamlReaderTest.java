package dev.canter.trainer.config;

import static dev.canter.trainer.config.ExampleSchema.paddock;
import static dev.canter.trainer.config.ExampleSchema.resolve;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class YamlReaderTest {
    private static final String CLEAN = """
            total_num_steps: 1000000
            env:
              label: "né"
            policy:
              hidden: [32, 16]
              shared: true
            rl:
              ppo:
                lr: 0.001
            """;

    @TempDir
    private Path folder;

    private static Config load(String yaml) {
        return resolve(paddock().withYaml("run.yaml", yaml));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void encodingsMarksAndLineEndsChangeNothing(String charset) throws IOException {
        for (String text : List.of(CLEAN, "\uFEFF" + CLEAN.replace("\n", "\r\n"), CLEAN.replace('\n', '\r'))) {
            Path file = Files.writeString(folder.resolve("run.yaml"), text, Charset.forName(charset));

            assertThat(resolve(paddock().withFile(file))).isEqualTo(load(CLEAN));
        }
    }

    @Test
    void dottedKeysAndOtherSpellingsReadAsTheCleanFile() {
        assertThat(load("""
                ---
                total_num_steps: 1_000_000  # a million
                env.label: &unused né
                rl.ppo: {lr: !!float 1e-3}
                policy.shared: True
                policy:
                  hidden:
                    - 32
                    - '16'
                eval:
                  # interval: 3
                ---
                """)).isEqualTo(load(CLEAN));
    }

    @ParameterizedTest
    @ValueSource(strings = {"no", "010", "1.10", "0x1F", "1_0", "12:30", "2026-01-02", ".inf", "${seed}"})
    void textThatLooksLikeSomethingElseStaysText(String text) {
        assertThat(load("env.label: " + text).values()).containsEntry("env.label", text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\uFEFF", "# nothing\n", "---\n", "{}"})
    void anEmptyFileSetsNothing(String yaml) {
        assertThat(load(yaml)).isEqualTo(resolve());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            seed: 1/seed: 2                        | line 2: seed is already set (run.yaml, line 1)
            rl.ppo.lr: 1/rl: {ppo: {lr: 2}}        | line 2: rl.ppo.lr is already set
            seed: &s 1/threads: *s                 | line 2: aliases (*name) are not supported
            eval: &e {seed: 1}/env: {<<: *e}       | line 2: aliases (*name)
            seed: &s 1/*s : 2                      | line 2
            env.label: !include other.yaml         | line 1: tags (!name) are not supported
            env.label: !!binary aGk=               | line 1: tags (!name)
            eval: !thing {seed: 1}                 | line 1: tags (!name)
            eval:/\tseed: 1                        | line 2, column 1: a tab
            seed: 1/---/threads: 2                 | line 3: a second document
            seed: 1/policy.hidden: [1,/  2         | from line 2
            seed: 1/  threads: 2                   | line 2, column 10: not valid YAML
            seed: 1/env.label: a\1b                | line 2: YAML does not allow the character U+0001
            seed:\u00a01/threads: 2                | Line 1 has a no-break space
            seed=1                                 | line 1: expected settings as `key: value`
            - seed                                 | line 1: expected settings as `key: value`
            [a, b]: 1                              | line 1
            seed:                                  | seed has no value
            env.label: null                        | env.label has no value
            seed: {}                               | seed has no value
            seed: [1]                              | not a list
            policy.hidden: [1, ~]                  | without empty items
            env.tags: [{a: 1}]                     | env.tags[0]
            """)
    void whatCannotBeReadIsRefusedWithItsPlace(String lines, String message) {
        assertThatThrownBy(() -> load(lines.replace('/', '\n')))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("run.yaml, line ", message);
    }

    @Test
    void anEmojiMayStandAnywhere() {
        String horses = "🐎".repeat(2000);
        for (String pad : List.of("", " ")) {
            assertThat(load("env.label: " + pad + horses).values()).containsEntry("env.label", horses);
        }
    }

    @Test
    void nestingEndsAtSixtyFourLevels() {
        assertThat(Settings.empty()
                        .withYaml("deep", "{a: ".repeat(64) + "1" + "}".repeat(64))
                        .text("a.".repeat(63) + "a"))
                .contains("1");
        for (String yaml : List.of("{a: ".repeat(65) + "1" + "}".repeat(65), "a: " + "[".repeat(100_000))) {
            assertThatThrownBy(() -> load(yaml)).hasMessageContaining("nested 65 levels deep, but the limit is 64");
        }
    }

    @Test
    void aFileMayTakeFourMegabytesAndNoMore() throws IOException {
        String comments = ("#".repeat(1023) + "\n").repeat(4096);
        Path file = Files.writeString(folder.resolve("big.yaml"), "seed: 123\n" + comments.substring(10));
        assertThat(Settings.empty().withFile(file).text("seed")).contains("123");

        Files.writeString(file, "\n", StandardOpenOption.APPEND);
        assertThatThrownBy(() -> Settings.empty().withFile(file)).hasMessageContainingAll("4194305 bytes", "4 MB");
    }

    @Test
    void endlessLinesAndKeysAreRefusedInFewWords() {
        assertThatThrownBy(() -> load("seed: " + "1".repeat(3_000_000))).hasMessageContaining("at most 250000");
        assertThatThrownBy(() -> load(numberedKeys(10_001))).hasMessageContaining("more than 10000 keys");
        assertThatThrownBy(() -> load(numberedKeys(1000))).hasMessageEndingWith("and 980 more unknown keys");
    }

    @Test
    void whatIsNotATextFileIsNamed() throws IOException, InterruptedException {
        Path pipe = folder.resolve("pipe");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        Path latin = Files.writeString(folder.resolve("latin"), CLEAN, StandardCharsets.ISO_8859_1);

        Map.of(
                        folder,
                        " is a folder",
                        folder.resolve("missing"),
                        " does not exist",
                        folder.resolve("x".repeat(300)),
                        " cannot be read",
                        pipe,
                        " is a pipe or a device",
                        latin,
                        ", line 3: this is not UTF-8 text")
                .forEach((file, message) -> assertThatThrownBy(
                                () -> Settings.empty().withFile(file))
                        .isInstanceOf(BadInputException.class)
                        .hasMessageStartingWith(file + message));
    }

    private static String numberedKeys(int count) {
        return IntStream.range(0, count).mapToObj(key -> "key" + key + ": 1\n").collect(Collectors.joining());
    }
}
