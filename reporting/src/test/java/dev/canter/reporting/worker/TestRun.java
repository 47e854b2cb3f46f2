package dev.canter.reporting.worker;

import com.fasterxml.jackson.databind.JsonNode;
import dev.canter.reporting.ReportOptions;
import dev.canter.reporting.RunStatus;
import dev.canter.reporting.files.RunFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;

/** A run folder with a captured console, and ways to read what was written there. */
final class TestRun {
    static final List<String> METRICS = List.of("success");

    final Path folder;
    private final ByteArrayOutputStream console = new ByteArrayOutputStream();

    TestRun(Path folder) {
        this.folder = folder;
    }

    ReportOptions options(boolean terminal, String... writers) {
        PrintStream stream = new PrintStream(console, true, StandardCharsets.UTF_8);
        Path log = folder.resolve("train.log");
        return new ReportOptions(
                "a1b2",
                Map.of(),
                folder,
                log,
                folder.resolve("tb"),
                List.of(writers),
                10,
                3,
                METRICS,
                stream,
                terminal);
    }

    Reporter start(String state) throws IOException {
        return Reporter.start(options(false, "tb"), state);
    }

    static EpisodesByStart episodes() {
        return new EpisodesByStart(METRICS);
    }

    /** Episodes of five steps that begin and end in one update, and report no metric. */
    static EpisodesByStart episodesOf(long update, double... returns) {
        EpisodesByStart episodes = episodes();
        for (double episodeReturn : returns) episodes.ended(update).add(episodeReturn, 5, new double[] {Double.NaN}, 0);
        return episodes;
    }

    /** Reports updates of ten steps and one episode each. */
    static void train(Reporter reporter, long firstUpdate, long lastUpdate, double episodeReturn) {
        for (long update = firstUpdate; update <= lastUpdate; update++) {
            reporter.update(10 * update, update, 0.5, episodesOf(update, episodeReturn), Map.of());
        }
    }

    /** Waits for another thread or process; a test's timeout bounds it. */
    static void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) Thread.sleep(5);
    }

    List<JsonNode> metrics() throws IOException {
        List<JsonNode> lines = new ArrayList<>();
        for (String line : Files.readAllLines(folder.resolve("metrics.jsonl"))) lines.add(RunFiles.JSON.readTree(line));
        return lines;
    }

    /** The value under a tag in each line of the metrics, or null. */
    List<Double> column(String tag) throws IOException {
        List<Double> values = new ArrayList<>();
        for (JsonNode line : metrics()) values.add(line.has(tag) ? line.get(tag).asDouble() : null);
        return values;
    }

    List<Long> updates() throws IOException {
        return column("update").stream().map(Double::longValue).toList();
    }

    static List<Long> oneTo(long last) {
        return LongStream.rangeClosed(1, last).boxed().toList();
    }

    List<TensorBoardEvents.Point> curve(String tag) throws IOException {
        return TensorBoardEvents.curve(folder.resolve("tb"), tag);
    }

    String log() throws IOException {
        return Files.readString(folder.resolve("train.log"));
    }

    String console() {
        return console.toString(StandardCharsets.UTF_8);
    }

    RunStatus status() throws IOException {
        return Reporter.statusOf(folder).orElseThrow();
    }
}
