package dev.canter.reporting.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CurvesTest {
    @TempDir
    private Path folder;

    private static Curve series(double... values) {
        var series = new Curve();
        for (int i = 0; i < values.length; i++) series.add(10L * (i + 1), values[i]);
        return series;
    }

    @Test
    void aLongSeriesStaysShortAndOnItsLine() {
        var series = new Curve();
        for (long step = 1; step <= 100_001; step++) series.add(step << 20, 3.0 * step);

        assertThat(series.steps()).hasSizeBetween(200, 400).isSorted();
        for (double step : series.steps()) assertThat(series.at(step)).isCloseTo(3 * step / (1 << 20), within(1e-6));
    }

    @Test
    void aBandIsStudentsIntervalOverTheRunsThatReachAStep() {
        ConfidenceBand band = ConfidenceBand.across(List.of(series(1, 5), series(2, 7, 4), series(6)));

        assertThat(band.steps()).containsExactly(10, 20, 30);
        assertThat(band.means()).containsExactly(3, 6, 4);
        assertThat(band.margins()[0]).isCloseTo(4.302653 * Math.sqrt(7.0 / 3), within(1e-5));
        assertThat(band.margins()[1]).isCloseTo(12.706205, within(1e-5));
        assertThat(band.margins()[2]).isNaN();
    }

    @Test
    void aGrowingFileIsReadOnceAndItsDamageIsPassedOver() throws IOException {
        Path file = Files.writeString(
                folder.resolve("metrics.jsonl"), "{\"step\":1,\"a\":1,\"b\":null}\n\0\0}\n[1]\n{\"step\":2,\"a\"");
        var history = new MetricsHistory(file);
        history.readNewLines();
        assertThat(history.latest()).containsOnly(entry("a", 1.0));

        Files.writeString(file, ":5,\"b\":1e999}\r\n", StandardOpenOption.APPEND);
        history.readNewLines();
        history.readNewLines();

        assertThat(history.curves()).containsOnlyKeys("a");
        assertThat(history.curves().get("a").steps()).containsExactly(1, 2);
        assertThat(history.curves().get("a").at(1.5)).isEqualTo(3);
    }

    @Test
    void runsThatDifferInSeedAloneAreOneVariant() {
        List<SeedGroup> variants = SeedGroup.of(List.of(run("a", 1, 0.1), run("b", 1, 0.2), run("c", 2, 0.1)));

        assertThat(variants).extracting(SeedGroup::label).containsExactly("lr=0.1", "lr=0.2");
        assertThat(variants.getFirst().settings()).containsEntry("seed", "1, 2");
    }

    @Test
    void runsWithTheSameSeedAreNeverOneVariant() {
        assertThat(SeedGroup.of(List.of(run("before", 1, 0.1), run("after", 1, 0.1), run("other", 2, 0.1))))
                .extracting(SeedGroup::label)
                .containsExactly("before", "after", "other");
        assertThat(SeedGroup.of(
                        List.of(run("a/1", 1, 0.1), run("a/2", 2, 0.1), run("b/1", 1, 0.1), run("b/2", 2, 0.1))))
                .extracting(SeedGroup::label)
                .containsExactly("a/1 and 1 more", "b/1 and 1 more");
    }

    @Test
    void otherRanksAndSettingsThatWereChangedOnTheWayMakeAnotherExperiment() throws IOException {
        List<String> manifests = List.of(
                "{'ranks':1}",
                "{'ranks':1,'changes':['threads: 1 -> 2','num_updates: 5 -> 9']}",
                "{'ranks':4}",
                "{'ranks':1,'changes':['lr: 0.5 -> 0.1']}");
        List<PageRun> runs = new ArrayList<>();
        for (String manifest : manifests) {
            runs.add(run("run" + runs.size(), runs.size(), 0.1));
            Path file = Files.createDirectory(runs.getLast().folder()).resolve("manifest.json");
            Files.writeString(file, manifest.replace('\'', '"'));
        }

        assertThat(SeedGroup.of(runs))
                .extracting(variant -> variant.runs().size() + " of " + variant.label())
                .containsExactly("2 of ranks=1", "1 of ranks=4", "1 of ranks=1 changed=[lr: 0.5 -> 0.1]");
    }

    private PageRun run(String name, int seed, double rate) {
        return new PageRun(
                name, folder.resolve(name), Map.of("seed", seed, "lr", rate, "gamma", 0.9), new MetricsHistory(folder));
    }
}
