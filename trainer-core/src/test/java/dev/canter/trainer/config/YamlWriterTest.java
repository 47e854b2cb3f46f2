package dev.canter.trainer.config;

import static dev.canter.trainer.config.ExampleSchema.paddock;
import static dev.canter.trainer.config.ExampleSchema.resolve;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class YamlWriterTest {
    private static void assertLoadsAgain(Map<String, ?> values) {
        Config config = resolve(paddock().with("the test", values));
        String saved = new String(config.toYaml().getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);

        assertThat(resolve(Settings.empty().withYaml("config.yaml", saved))).isEqualTo(config);
    }

    @Test
    void theYamlIsNested() {
        assertThat(resolve("trainer_name=ver", "tensorboard_dir=").toYaml())
                .startsWith("trainer_name: ver\nseed: 1\n")
                .contains(
                        "tensorboard_dir: \"\"\n",
                        "\nenv:\n  id: paddock\n",
                        "  gravity: 9.8\n",
                        "  hidden: [64, 64]\n")
                .contains(
                        "\nrl:\n  ppo:\n    num_steps: 128\n",
                        "    lr: 3.0e-4\n",
                        "  ver:\n    variable_experience: true\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"de-DE", "tr-TR", "ar-EG", "th-TH-u-nu-thai"})
    void theLocaleChangesNoByte(String tag) {
        String[] overrides = {"rl.ppo.lr=0.00125", "total_num_steps=2.5e9", "policy.activation=SIGMOID"};
        String expected = resolve(overrides).toYaml();
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag(tag));
        try {
            assertThat(resolve(overrides).toYaml()).isEqualTo(expected);
        } finally {
            Locale.setDefault(before);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                " ",
                "null",
                "Null",
                "~",
                "no",
                "*a",
                "a: b",
                "a #b",
                "[x]",
                "a\n",
                "\"'\\",
                "\uD83D",
                "🐎\u2028\u0085"
            })
    void awkwardTextLoadsAgain(String text) {
        assertLoadsAgain(Map.of("env.label", text, "env.tags", List.of(text, text)));
    }

    @Test
    void longValuesAndExtremeNumbersLoadAgain() {
        assertLoadsAgain(Map.of(
                "env.label", " ".repeat(150_000) + "a ".repeat(100_000),
                "env.tags", Collections.nCopies(30_000, "a long tag"),
                "env.gravity", Double.NEGATIVE_INFINITY,
                "rl.ppo.eps", Double.MIN_VALUE,
                "rl.ppo.max_grad_norm", Double.MAX_VALUE,
                "seed", Long.MAX_VALUE));
    }

    @Property(tries = 200, seed = "1")
    void anyValuesLoadAgain(@ForAll char[] label, @ForAll List<String> tags, @ForAll double gravity) {
        assertLoadsAgain(Map.of("env.label", new String(label), "env.tags", tags, "env.gravity", gravity));
    }
}
