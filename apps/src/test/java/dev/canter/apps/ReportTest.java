package dev.canter.apps;

import static dev.canter.apps.Invocation.canter;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import com.fasterxml.jackson.databind.JsonNode;
import dev.canter.trainer.Training;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class ReportTest {
    private static final List<String> SHORT = Invocation.words(TestRuns.TINY, "num_updates=3", "threads=1");

    @TempDir
    private Path folder;

    @Test
    void aRunEndsWithItsPageAndWithAdvice() throws IOException {
        String output = canter("train", SHORT, "--run-dir", folder).succeeds().err();

        JsonNode page = dataOf(folder.resolve("report.html"));
        assertThat(page.get("live").asBoolean()).isFalse();
        assertThat(page.at("/variants/0/runs/0/state").asText()).isEqualTo("finished");
        assertThat(page.at("/variants/0/curves/learner~1value_loss/steps"))
                .extracting(JsonNode::asInt)
                .containsExactly(32, 64, 96);
        assertThat(page.at("/variants/0/settings/rl.ppo.num_steps").asText()).isEqualTo("8");
        assertThat(output).containsPattern("Start-up bounded|% of the time went to");
    }

    @Test
    @Tag("slow")
    void thePageIsKeptCurrentWhileTheRunTrains() throws IOException {
        Path file = folder.resolve("report.html");
        List<JsonNode> seen = new ArrayList<>();
        Training.of(BundledSettings.PRESETS.settings("cartpole"))
                .totalSteps(1L << 50)
                .runFolder(folder)
                .quiet()
                .stopWhen(_ -> Files.exists(file) && seen.add(dataOf(file)))
                .run();

        assertThat(seen.getFirst().get("live").asBoolean()).isTrue();
        assertThat(seen.getFirst().at("/variants/0/runs/0/state").asText()).isEqualTo("running");
    }

    @Test
    void seedsGiveTheRunsThatSingleCommandsWouldAndAreCompared() throws IOException {
        Path series = folder.resolve("series");
        canter("train", SHORT, "--seeds", "4,5", "--run-dir", series, "checkpoint_folder=" + folder.resolve("saves"))
                .succeeds();
        canter("train", SHORT, "seed=5", "--run-dir", folder.resolve("alone")).succeeds();
        canter("train", SHORT, "rl.ppo.lr=0.01", "--run-dir", folder.resolve("faster"))
                .succeeds();

        assertThat(TestRuns.curves(series.resolve("seed-5")))
                .isEqualTo(TestRuns.curves(folder.resolve("alone")))
                .isNotEqualTo(TestRuns.curves(series.resolve("seed-4")));
        assertThat(folder.resolve("saves/seed-4/latest.safetensors")).exists();
        assertThat(dataOf(series.resolve("report.html")).at("/variants/0/curves/learner~1value_loss/margins"))
                .hasSize(3);

        Path file = folder.resolve("new folder/all.html");
        canter("report", series, series.resolve("seed-4"), folder.resolve("faster"), "-o", file)
                .succeeds();
        JsonNode variants = dataOf(file).get("variants");
        assertThat(variants)
                .extracting(variant -> variant.get("label").asText())
                .containsExactly("rl.ppo.lr=0.002", "rl.ppo.lr=0.01");
        assertThat(variants.at("/0/runs")).hasSize(2);
    }

    @Test
    void badSeedsAndFoldersAreRefused() {
        canter("train", SHORT, "--seeds", "1,1", "--run-dir", folder).isRefused("--seeds", "twice");
        canter("train", SHORT, "--seeds", "1,-2", "--run-dir", folder).isRefused("--seeds", "from 0 up");
        canter("train", SHORT, "--seeds", "1,2", "--ranks", 2, "--run-dir", folder)
                .isRefused("several ranks");
        canter("report", folder).isRefused("there is no run in " + folder);
        canter("report", folder, "-o", folder.resolve("config.yaml")).isRefused("ends in .html");
        assertThat(folder).isEmptyDirectory();
    }

    private static JsonNode dataOf(Path page) {
        String text = contentOf(page.toFile());
        int start = text.indexOf('>', text.indexOf("<script id=\"data\"")) + 1;
        return TestRuns.parse(text.substring(start, text.indexOf("</script>", start)));
    }
}
