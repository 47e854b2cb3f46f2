package dev.canter.reporting.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.canter.reporting.files.RunFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class ReportPageIT {
    private static final String MARKUP = "</script><img id=injected src=x>{{page.js}}$1\u2028&amp;";

    @TempDir
    private Path folder;

    @Tag("slow")
    @Test
    void aBrowserDrawsEveryCurveAndShowsNamesAsText() throws Exception {
        var page = new ReportPage(MARKUP);
        for (int seed = 1; seed <= 2; seed++) {
            page.add(MARKUP + seed, run("run-" + seed, seed), Map.of("seed", seed, "env.name" + MARKUP, MARKUP));
        }
        page.writeTo(folder.resolve("page.html"));

        String body = render(folder.resolve("page.html"));

        String shown = MARKUP.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
        assertThat(body)
                .doesNotContain("<img")
                .contains("<h1>" + shown + "</h1>", "<h3>metrics/" + shown + "</h3>", "<td>" + shown + "</td>");
        assertThat(body.split("<canvas", -1)).hasSize(1 + 3);
        assertThat(body)
                .contains(
                        "95% intervals",
                        "learning 75%", "other 25%", "<video", "data:video/mp4;base64,AQID", "All 2 settings");
    }

    @Test
    void aPageLoadsNothingFromElsewhere() throws IOException {
        new ReportPage("one").add("one", run("one", 1), Map.of()).writeTo(folder.resolve("page.html"));

        assertThat(folder.resolve("page.html"))
                .content()
                .contains("default-src 'none'", "MIT License")
                .doesNotContain("<link", " src=\"");
    }

    @Test
    void sixVideosAreSharedAmongTheRuns() throws IOException {
        var page = new ReportPage("four");
        for (int seed = 1; seed <= 4; seed++) {
            Path run = run("run-" + seed, seed);
            Files.write(run.resolve("videos/second.mp4"), new byte[] {4});
            page.add("run-" + seed, run, Map.of("seed", seed));
        }
        page.writeTo(folder.resolve("page.html"));

        String html = Files.readString(folder.resolve("page.html"));

        assertThat(html.split("\"mp4\":", -1)).hasSize(1 + 6);
        assertThat(html).contains("run-1: ", "run-2: ", "run-3: ", "run-4: ", "\"videosLeftOut\":2");
    }

    private Path run(String name, int seed) throws IOException {
        Path run = folder.resolve(name);
        Files.write(Files.createDirectories(run.resolve("videos")).resolve("<b>.mp4"), new byte[] {1, 2, 3});
        List<String> lines = new ArrayList<>();
        for (int step = 1; step <= 4; step++) {
            Map<String, Object> line = Map.of(
                    "step",
                    step,
                    "reward",
                    step * seed,
                    "metrics/" + MARKUP,
                    seed,
                    "learner/value_loss",
                    1.0 / step,
                    "perf/seconds",
                    step,
                    "perf/learning_seconds",
                    0.75 * step,
                    "__proto__",
                    1);
            lines.add(RunFiles.JSON.writeValueAsString(line));
        }
        Files.write(run.resolve("metrics.jsonl"), lines);
        return run;
    }

    /** What the scripts have added to the page, after any error of theirs has failed the test. */
    private String render(Path page) throws Exception {
        Path chromium = Path.of("/usr/bin/chromium");
        assumeTrue(Files.isExecutable(chromium), "chromium is not installed");
        Path log = folder.resolve("browser.log");
        Process browser = new ProcessBuilder(
                        chromium.toString(),
                        "--headless",
                        "--no-sandbox",
                        "--disable-gpu",
                        "--disable-background-networking",
                        "--host-resolver-rules=MAP * ~NOTFOUND",
                        "--user-data-dir=" + folder.resolve("profile"),
                        "--enable-logging=stderr",
                        "--dump-dom",
                        page.toUri().toString())
                .redirectError(log.toFile())
                .start();
        String dom = browser.inputReader(StandardCharsets.UTF_8).readAllAsString();
        assertThat(browser.waitFor()).isZero();
        assertThat(log).content().doesNotContain("CONSOLE");
        return dom.substring(dom.lastIndexOf("</script>"));
    }
}
