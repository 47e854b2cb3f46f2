package dev.canter.apps;

import static dev.canter.apps.Invocation.canter;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An output option replaces the command's own earlier output, and no other file. */
class OutputOptionsTest {
    private static final List<Object> SMALL = List.of("--steps", 1, "--size", "32x32");

    @TempDir
    private static Path folder;

    private static Path run;
    private static Path other;

    @BeforeAll
    static void train() {
        run = folder.resolve("run");
        other = folder.resolve("other");
        canter("train", TestRuns.TINY, "num_updates=1", "--run-dir", run).succeeds();
        canter("train", TestRuns.TINY, "num_updates=2", "--run-dir", other).succeeds();
    }

    private static void assertKept(Path file, Object... command) throws IOException {
        byte[] before = Files.readAllBytes(file);
        canter(command).isRefused(file.toString());
        assertThat(file).hasBinaryContent(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"metrics.jsonl", "config.yaml", "manifest.json", "report.html", "train.log", ".status"})
    void anExportKeepsTheRunsFiles(String name) throws IOException {
        assertKept(run.resolve(name), "export", run, "-o", run.resolve(name));
    }

    @ParameterizedTest
    @CsvSource({"export, onnx", "report, html", "play, mp4"})
    void aCommandKeepsAUsersFileAndReplacesItsOwn(String command, String suffix) throws IOException {
        List<Object> options = command.equals("play") ? SMALL : List.of();
        Path mine = Files.writeString(folder.resolve("mine." + suffix), "mine");
        assertKept(mine, command, run, options, "-o", mine);

        Path output = folder.resolve("output." + suffix);
        canter(command, run, options, "-o", output).succeeds();
        Path first = Files.createLink(folder.resolve("first." + suffix), output);
        canter(command, other, options, "-o", output).succeeds();
        assertThat(Files.isSameFile(first, output)).isFalse();
    }

    @Test
    void aRunsPageShowsOnlyThatRun() throws IOException {
        Path page = run.resolve("report.html");

        assertKept(page, "report", other, "-o", page);
        assertKept(page, "report", run, other, "-o", page);
        assertKept(page, "train", TestRuns.TINY, "--seeds", "1,2", "--run-dir", run);
        canter("report", run).succeeds();
    }

    @Test
    void seedsAreNotTrainedIfTheirComparisonWouldReplaceAUsersPage() throws IOException {
        Path thesis = Files.createDirectory(folder.resolve("thesis"));
        Path page = Files.writeString(thesis.resolve("report.html"), "<!doctype html><title>Thesis</title>");

        assertKept(page, "train", TestRuns.TINY, "--seeds", "1,2", "--run-dir", thesis);
        assertThat(thesis.toFile().list()).containsExactly("report.html");
    }

    @Test
    void forcedEpisodesKeepAManifest() throws IOException {
        Path manifest = run.resolve("manifest.json");
        assertKept(manifest, "episodes", "builtin:house-val-0", "--force", "--out", manifest);
    }

    @Test
    void videosWithoutANameNeverReplaceEachOther() throws IOException {
        for (int i = 0; i < 2; i++) {
            canter("play", other, "--mode", "record", SMALL).succeeds();
            canter(
                            "eval",
                            other,
                            "--episodes",
                            1,
                            "--video",
                            "eval.video_width=32",
                            "eval.video_height=32",
                            "env.max_episode_steps=" + (i + 1))
                    .succeeds();
        }

        Path evaluated = other.resolve("videos/step-64-seed-1-greedy-episode-0.mp4");
        assertThat(other.resolve("videos").toFile().list())
                .containsOnly(
                        "play-step-64.mp4",
                        "play-step-64-2.mp4",
                        "step-64-seed-1-greedy-episode-0.mp4",
                        "step-64-seed-1-greedy-episode-0-2.mp4");
        assertKept(evaluated, "play", other, SMALL, "-o", evaluated);
    }
}
