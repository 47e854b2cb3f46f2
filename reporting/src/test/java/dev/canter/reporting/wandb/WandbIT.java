package dev.canter.reporting.wandb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import com.fasterxml.jackson.databind.JsonNode;
import dev.canter.reporting.InstalledPrograms;
import dev.canter.reporting.Report;
import dev.canter.reporting.ReportOptions;
import dev.canter.reporting.ReportWriter;
import dev.canter.reporting.files.RunFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The real client runs offline only. Uploads go to a script that stands in for its command. */
@Timeout(120)
@Tag("slow")
class WandbIT {
    private static final Path INSTALLED = InstalledPrograms.folder("wandb");
    private static final Map<String, Object> SETTINGS = Map.of(
            "wb.project_name",
            "poles",
            "wb.run_name",
            "é \"$(x)\"",
            "wb.entity",
            "",
            "rl.ppo.lr",
            0.001,
            "policy.hidden",
            List.of(64, 32));

    @TempDir
    private Path folder;

    private final Map<String, String> environment =
            new HashMap<>(Map.of("WANDB_MODE", "offline", "PATH", INSTALLED + "/bin"));

    @BeforeEach
    void requireClient() {
        InstalledPrograms.program("wandb", "wandb");
    }

    @Test
    void eachStartLogsTagsAndSettingsUnderOneId() throws Exception {
        environment.putAll(Map.of("WANDB_ENTITY", "lab", "SLURM_JOB_ID", "7", "SLURM_JWT", "secret"));
        log(10, 20);
        log(30);

        List<JsonNode> starts = new ArrayList<>();
        for (Path start : starts()) starts.add(read(start.resolve("run-a1b2.wandb")));
        assertThat(starts).hasSize(2);
        for (JsonNode start : starts) {
            assertThat(texts(start))
                    .contains(
                            entry("id", "a1b2"),
                            entry("project", "poles"),
                            entry("entity", "lab"),
                            entry("name", "é \"$(x)\""),
                            entry("exited", "true"));
            assertThat(texts(start.get("config")))
                    .contains(entry("rl|ppo|lr", "0.001"), entry("slurm|JOB_ID", "7"))
                    .doesNotContainValue("secret");
            assertThat(start.get("config").get("policy|hidden"))
                    .extracting(JsonNode::asLong)
                    .containsExactly(64L, 32L);
        }
        assertThat(starts.getFirst().get("history")).hasSize(2);
        assertThat(texts(starts.getLast().get("history").get(0)))
                .contains(
                        entry("step", "30"),
                        entry("_step", "30"),
                        entry("reward", "15.0"),
                        entry("learner/value_loss", "NaN"));
        assertThat(starts().getFirst().resolve("logs/upload.log")).doesNotExist();
    }

    @Test
    void unlessOfflineTheCommandIsGivenTheFolder() throws Exception {
        replaceCommand("printf '%s\\n' \"$@\"");
        log(10);

        Path start = starts().getFirst();
        assertThat(Files.readAllLines(start.resolve("logs/upload.log")))
                .containsExactly("beta", "sync", "--live", start.toString());
    }

    @Test
    void aFailedUploadKeepsTheRunAndSaysWhere() throws Exception {
        replaceCommand("exit 1");

        assertThatThrownBy(() -> log(10)).hasMessageContainingAll("the upload failed", "wandb sync", folder.toString());
        assertThat(read(starts().getFirst().resolve("run-a1b2.wandb")).get("history"))
                .hasSize(1);
    }

    @Test
    void theChoiceOfTheOfflineCommandIsHonoured() throws Exception {
        replaceCommand("exit 1");
        Files.writeString(folder.resolve("settings"), "[default]\nmode = offline\n");
        log(10);

        assertThat(starts().getFirst().resolve("logs/upload.log")).doesNotExist();
    }

    @Test
    void aMissingClientIsNamed() {
        environment.put("PATH", folder.toString());

        assertThatThrownBy(() -> log(10)).hasMessageContaining("no wandb on the PATH; install it");
    }

    private void replaceCommand(String script) throws IOException {
        Path bin = Files.createDirectories(folder.resolve("client/bin"));
        Files.createSymbolicLink(bin.resolveSibling("lib"), INSTALLED.resolve("lib"));
        assertThat(Files.writeString(bin.resolve("wandb"), "#!/bin/sh\n" + script)
                        .toFile()
                        .setExecutable(true))
                .isTrue();
        environment.remove("WANDB_MODE");
        environment.putAll(Map.of("PATH", bin.toString(), "WANDB_CONFIG_DIR", folder.toString()));
    }

    private void log(long... steps) throws IOException {
        Path run = folder.resolve("my run");
        var options = new ReportOptions(
                "a1b2", SETTINGS, run, run.resolve("log"), null, List.of("wb"), 1, 1, List.of(), null, false);
        try (ReportWriter writer = new WandbWriterFactory(environment).open(options, 0)) {
            for (long step : steps) {
                writer.write(new Report(
                        step,
                        step / 10,
                        0,
                        Instant.now(),
                        Map.of("reward", step / 2.0, "learner/value_loss", Double.NaN)));
            }
        }
    }

    private List<Path> starts() throws IOException {
        try (Stream<Path> folders = Files.list(folder.resolve("my run/wandb"))) {
            return folders.sorted().toList();
        }
    }

    private static JsonNode read(Path file) throws Exception {
        var reader =
                new ProcessBuilder(INSTALLED + "/bin/python", "src/test/resources/wandb/read_run.py", file.toString());
        reader.environment().putAll(Map.of("WANDB_MODE", "offline", "WANDB_ERROR_REPORTING", "false"));
        Process process = reader.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        return RunFiles.JSON.readTree(process.inputReader().readAllAsString());
    }

    private static Map<String, String> texts(JsonNode object) {
        Map<String, String> texts = new HashMap<>();
        object.forEachEntry((name, value) -> texts.put(name, value.asText()));
        return texts;
    }
}
