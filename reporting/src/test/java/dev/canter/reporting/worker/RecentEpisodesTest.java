package dev.canter.reporting.worker;

import static dev.canter.reporting.ReportOptions.AUTOMATIC_WINDOW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.canter.reporting.files.RunFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every step pays 1, so the true mean return is the mean of the lengths that are drawn. */
class RecentEpisodesTest {
    private static final double[] NO_METRICS = {};
    private static final int FOREVER = Integer.MAX_VALUE;

    private final Random random = new Random(5);
    private RecentEpisodes recent = new RecentEpisodes(AUTOMATIC_WINDOW, List.of());
    private final List<Row> rows = new ArrayList<>();
    private long update;

    /** The length of the next episode, by row. */
    private IntUnaryOperator lengths = _ -> random.nextInt(4) == 0 ? 1 : 1000;

    private static final class Row {
        long start;
        int length;
        int age;
    }

    private void begin(int count) {
        rows.clear();
        for (int index = 0; index < count; index++) {
            var row = new Row();
            row.start = update + 1;
            row.length = lengths.applyAsInt(index);
            rows.add(row);
        }
    }

    /** Returns the means that were shown. */
    private List<Double> play(int updates, int steps) {
        List<Double> means = new ArrayList<>();
        for (int i = 0; i < updates; i++) {
            update++;
            var episodes = new EpisodesByStart(List.of());
            for (int index = 0; index < rows.size(); index++) {
                Row row = rows.get(index);
                for (row.age += steps; row.age >= row.length; row.length = lengths.applyAsInt(index)) {
                    episodes.ended(row.start).add(row.length, row.length, NO_METRICS, 0);
                    row.age -= row.length;
                    row.start = update;
                }
                episodes.running(row.start).add(row.age, row.age, NO_METRICS, 0);
            }
            recent.add(update, EpisodesByStart.parse(episodes.toJson(), List.of()));
            mean().ifPresent(means::add);
        }
        return means;
    }

    private OptionalDouble mean() {
        return recent.window().meanReturn();
    }

    @ParameterizedTest(name = "{0} rows, rollouts of {1}")
    @CsvSource({"16, 128, 300", "64, 8, 250", "4096, 24, 30"})
    void theShortEpisodesThatEndFirstDoNotDecideTheMean(int count, int steps, double tolerance) {
        begin(count);

        assertThat(play(999 / steps, steps)).isEmpty();
        assertThat(play(2500 / steps, steps))
                .isNotEmpty()
                .allSatisfy(mean -> assertThat(mean).isCloseTo(750, within(tolerance)));
    }

    @Test
    void oneRowIsRightOnAverage() {
        begin(1);

        double overall =
                play(3000, 500).stream().mapToDouble(mean -> mean).average().orElseThrow();

        assertThat(overall).isCloseTo(750, within(25.0));
    }

    @Test
    void aPolicyThatHasJustGotBetterIsNotJudgedByItsFailures() {
        lengths = _ -> 100;
        begin(256);
        play(20, 32);

        lengths = _ -> random.nextInt(10) == 0 ? 10 : 1000;
        List<Double> means = play(40, 32);

        assertThat(means).allSatisfy(mean -> assertThat(mean).isGreaterThanOrEqualTo(100));
        assertThat(means.getLast()).isCloseTo(901, within(50.0));
    }

    @Test
    void theEarlyPoliciesOfAShortRunAreSoonOutOfTheWindow() {
        lengths = _ -> 20;
        begin(16);
        play(30, 128);

        lengths = _ -> 500;

        assertThat(play(12, 128).getLast()).isEqualTo(500);
    }

    @Test
    void aWindowOfAGivenSizeHoldsTheEpisodesThatBeganInSoManyUpdates() {
        recent = new RecentEpisodes(3, List.of());
        for (int start = 1; start <= 9; start++) {
            var episodes = new EpisodesByStart(List.of());
            episodes.ended(start).add(start, 1, NO_METRICS, 0);
            recent.add(start, episodes);
        }

        assertThat(mean()).hasValue((7 + 8 + 9) / 3.0);
        assertThat(recent.windowForDecision(9)).as("nine episodes are too few").isEmpty();
    }

    @Test
    void aRestartKeepsTheMeanAndNeverCountsTheShortEpisodesThatAreLeftOfAnUpdate() {
        begin(1024);
        double before = play(12, 128).getLast();

        recent.restartAfter(update);
        begin(1024);

        assertThat(play(7, 128)).containsOnly(before);
        assertThat(recent.windowForDecision(update)).isEmpty();
        assertThat(play(20, 128)).allSatisfy(mean -> assertThat(mean).isCloseTo(750, within(50.0)));
    }

    @Test
    void episodesThatNoLongerEndCountWithTheirReturnSoFar() {
        lengths = _ -> 32;
        begin(32);
        play(5, 128);

        lengths = _ -> FOREVER;
        List<Double> means = play(50, 128);

        assertThat(means).isSorted();
        assertThat(means.getLast()).isGreaterThan(1000);
    }

    @Test
    void aRowThatNeverEndsDoesNotFreezeTheMean() {
        lengths = row -> row == 0 ? FOREVER : update < 20 ? 10 : 20;
        begin(4);

        assertThat(play(40, 128).getLast()).isEqualTo(20);
    }

    @Test
    void anEarlierUpdateIsScoredWithoutTheEpisodesOfLaterOnes() {
        for (int start = 1; start <= 3; start++) {
            var episodes = new EpisodesByStart(List.of());
            for (int i = 0; i < 100; i++) episodes.ended(start).add(start, 1, NO_METRICS, 0);
            if (start < 3) episodes.running(1).add(0, start, NO_METRICS, 0);
            recent.add(start, episodes);
        }

        assertThat(mean()).hasValue(3);
        assertThat(recent.windowForDecision(2).orElseThrow().meanReturn()).hasValue(2);
    }

    @Test
    void savingAtEveryUpdateChangesNoMean() throws IOException {
        random.setSeed(1);
        begin(8);
        List<Double> unbroken = play(60, 128);

        random.setSeed(1);
        update = 0;
        recent = new RecentEpisodes(AUTOMATIC_WINDOW, List.of());
        begin(8);
        List<Double> resumed = new ArrayList<>();
        while (update < 60) {
            resumed.addAll(play(1, 128));
            JsonNode saved = RunFiles.JSON.readTree(recent.toJson().toString());
            recent = new RecentEpisodes(AUTOMATIC_WINDOW, List.of());
            recent.restore(saved);
        }

        assertThat(resumed).isEqualTo(unbroken);
    }
}
