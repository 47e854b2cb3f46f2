package dev.canter.apps;

import static dev.canter.apps.Invocation.canter;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Whatever is done to a file, a command reads it or refuses it with a message. */
@Timeout(120)
@Tag("slow")
class DamagedInputTest {
    private static final List<String> INSERTS = List.of(
            "[",
            "]",
            "{",
            "}",
            ":",
            ",",
            "\"",
            "'",
            "\n",
            "\t",
            " ",
            "-",
            "*a",
            "&a ",
            "!!",
            "${",
            "${x}",
            "@",
            "~",
            "0",
            "99999999999",
            "1e999",
            ".nan",
            "null",
            "é",
            "\0");

    private static final String SETTINGS = """
            total_num_steps: 1e5
            env: {id: navigation, dataset.houses: 2, senses: {sensors: [depth, gps], depth: {width: 8, height: 8}}}
            policy:
              hidden: [16, 8]
              encoder: flatten
            rl.ppo: {lr: 3e-4, num_steps: 16}
            """;

    private static final String EXPERIMENT = """
            # @package _global_
            defaults:
              - /benchmark/nav/pointnav: pointnav_houses
              - /habitat_baselines: habitat_baselines_rl_config_base
              - _self_
            habitat_baselines:
              num_environments: 2
              num_updates: 10
              log_interval: ${habitat_baselines.num_environments}
              rl: {ppo: {lr: 1e-4, num_mini_batch: 1}}
            """;

    @TempDir
    private Path folder;

    @Test
    void settings() throws IOException {
        Path file = Files.writeString(folder.resolve("settings.yaml"), SETTINGS);
        assertThat(refusals(file, SETTINGS.length(), "config", file)).isBetween(75, 149);
    }

    @Test
    void anExperimentOfHabitat() throws IOException {
        Path file = Files.writeString(folder.resolve("experiment.yaml"), EXPERIMENT);
        assertThat(refusals(file, EXPERIMENT.length(), "config", file)).isBetween(75, 149);
    }

    @Test
    void theMetricsOfARunAndTheHeaderOfACheckpoint() throws IOException {
        canter("train", TestRuns.TINY, "num_updates=2", "--run-dir", folder).succeeds();
        Path checkpoint = folder.resolve("checkpoints/best.safetensors");

        assertThat(refusals(folder.resolve("metrics.jsonl"), 1000, "report", folder))
                .isZero();
        assertThat(refusals(checkpoint, 5000, "export", checkpoint, "-o", folder.resolve("policy.onnx")))
                .isGreaterThan(140);
    }

    /** Of 150 damages to the first {@code reach} bytes. */
    private static int refusals(Path file, int reach, Object... command) throws IOException {
        canter(command).succeeds();
        byte[] whole = Files.readAllBytes(file);
        var random = new Random(1);
        int refused = 0;
        for (int trial = 0; trial < 150; trial++) {
            int at = random.nextInt(Math.min(reach, whole.length));
            int resume = Math.min(whole.length, at + random.nextInt(4));
            var damaged = new ByteArrayOutputStream();
            damaged.write(whole, 0, at);
            damaged.write(INSERTS.get(random.nextInt(INSERTS.size())).getBytes(StandardCharsets.UTF_8));
            damaged.write(whole, resume, whole.length - resume);
            Files.write(file, damaged.toByteArray());

            Invocation result = canter(command);
            assertThat(result.status()).as("%s%n%s", damaged, result.err()).isIn(0, 2);
            assertThat(result.err()).doesNotContain("\tat ");
            if (result.status() == 2) refused++;
        }
        return refused;
    }
}
