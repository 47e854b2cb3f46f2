package dev.canter.policy.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.canter.common.ParallelFor;
import dev.canter.env.space.Group;
import dev.canter.policy.Collective;
import dev.canter.policy.Ranks;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.spec.InputSpec;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InputNormalizerTest {
    private static final int BATCH = 2000;

    private final InputNormalizer normalizer = create(true);

    @Test
    void aVectorReadsAsZeroUntilItsUnitsAreKnown() {
        assertThat(read(normalizer, 1e6)).isZero();
    }

    @ParameterizedTest
    @CsvSource({"0, 1e-20", "0, 1e20", "1e4, 1", "-3e-6, 1e-7"})
    void anyMeanAndDeviationBecomeZeroAndOne(double mean, double deviation) {
        add(i -> mean + deviation * sign(i));

        assertThat(read(normalizer, mean + 2 * deviation)).isCloseTo(2, within(1e-4f));
    }

    @ParameterizedTest
    @CsvSource({"5, 5", "-15, -15", "105, 38.0259", "-3e38, -61.0517"})
    void valuesAreLinearUpTo15DeviationsAndLogarithmicBeyond(double value, float expected) {
        add(InputNormalizerTest::sign);

        assertThat(read(normalizer, value)).isCloseTo(expected, within(1e-3f));
    }

    @Test
    void aValueThatNeverVariedBeyondRoundingStaysHiddenWhenItMoves() {
        var two = new InputNormalizer(InputSpec.vector(Group.floats("x", 2), true), new InputSpec.Normalizer(0, true));
        float[] seen = {24, 1, Math.nextUp(24f), -1};
        BatchMoments.Source source = (sums, from, to) -> {
            for (int i = from; i < to; i++) sums.add(seen, 2 * i);
        };
        two.update(2, source, new ParallelFor(1), Collective.LOCAL);
        float[] moved = {24.001f, 3};

        two.apply(moved, 0);

        assertThat(moved).containsExactly(0, 3);
    }

    @Test
    void aVectorThatNeverVariedAtAllReadsAsOnes() {
        add(unused -> 24);

        assertThat(read(normalizer, 24)).isEqualTo(1);
        assertThat(read(normalizer, -1e9)).isEqualTo(1);
    }

    @ParameterizedTest(name = "one reading in {0}")
    @ValueSource(ints = {BATCH, 50, 21})
    void wildReadingsLeaveTheOthersAsTheyWere(int period) {
        var random = new Random(1);
        add(i -> i % period == 0 ? random.nextDouble(1e6) : sign(i));

        assertThat(read(normalizer, 1)).isCloseTo(1, within(0.05f));
    }

    @Test
    void aRareFlagSurvivesAWildReadingInEveryBatch() {
        for (int batch = 0; batch < 3; batch++) add(i -> i == 1 ? 1e9 : i % 20 == 0 ? 1 : 0);

        assertThat(read(normalizer, 1)).isCloseTo((float) Math.sqrt(19), within(0.01f));
    }

    @Test
    void wildReadingsOfVeryDifferentSizesAreAllLeftOut() {
        add(i -> i < 4 ? Math.pow(1e9, i + 1) : sign(i));

        assertThat(read(normalizer, 1)).isCloseTo(1, within(1e-6f));
    }

    @Test
    void aSensorThatSticksForAWholeBatchIsLeftOutUnlessItStays() {
        for (int batch = 0; batch < 20; batch++) add(InputNormalizerTest::sign);
        add(unused -> 1e6);
        assertThat(read(normalizer, 1)).isCloseTo(1, within(1e-6f));

        for (int batch = 0; batch < 3; batch++) add(unused -> 1e6);
        assertThat(read(normalizer, 1e6)).isBetween(1f, InputNormalizer.CORE);
    }

    /** One reading in 400 is 10 or 30, so the deviation of all is about 1.1. */
    @ParameterizedTest(name = "over noise of {0}")
    @CsvSource({"0, 8.96, 22.78", "1e-3, 13.99, 24.92"})
    void rareReadingsAreToldApart(double noise, float low, float high) {
        for (int batch = 0; batch < 2; batch++) {
            float rare = batch == 0 ? 10 : 30;
            add(i -> i % 400 == 0 ? rare : noise * sign(i));
        }

        assertThat(read(normalizer, 10)).isCloseTo(low, within(0.1f));
        assertThat(read(normalizer, 30)).isCloseTo(high, within(0.1f));
    }

    @Test
    void ranksAgreeOnTheOutlierOfOneAndACheckpointKeepsIt() throws Exception {
        List<Checkpoint> saved = Ranks.run(ranks -> {
            InputNormalizer own = create(true);
            add(own, i -> ranks.rank() == 1 && i < 2 ? 1e6 * sign(i) : sign(i), ranks);
            var checkpoint = new Checkpoint();
            own.save(checkpoint);
            return checkpoint;
        });
        normalizer.load(saved.get(0));

        assertThat(saved.get(1).tensors()).isEqualTo(saved.get(0).tensors());
        assertThat(read(normalizer, 1)).isEqualTo(1);
        assertThat(read(normalizer, 1e5)).isCloseTo(5 + 1e5f / 22_360.7f, within(1e-3f));
    }

    @Test
    void oneThatClipsCountsEveryValue() {
        InputNormalizer clipping = create(false);
        assertThat(read(clipping, 3)).isEqualTo(3);
        add(clipping, i -> i < 2 ? 1000 * sign(i) : 0, Collective.LOCAL);

        assertThat(read(clipping, 100)).isCloseTo((float) Math.sqrt(10), within(1e-6f));
        assertThat(read(clipping, -1000)).isEqualTo(-10);
    }

    private static InputNormalizer create(boolean robust) {
        return new InputNormalizer(InputSpec.vector(Group.floats("x", 1), true), new InputSpec.Normalizer(0, robust));
    }

    private static double sign(int i) {
        return i % 2 == 0 ? 1 : -1;
    }

    private void add(IntToDoubleFunction value) {
        add(normalizer, value, Collective.LOCAL);
    }

    private static void add(InputNormalizer to, IntToDoubleFunction value, Collective ranks) {
        float[] values = new float[BATCH];
        for (int i = 0; i < BATCH; i++) values[i] = (float) value.applyAsDouble(i);
        BatchMoments.Source source = (sums, from, end) -> {
            for (int i = from; i < end; i++) sums.add(values, i);
        };
        to.update(BATCH, source, new ParallelFor(1), ranks);
    }

    private static float read(InputNormalizer normalizer, double value) {
        float[] values = {(float) value};
        normalizer.apply(values, 0);
        return values[0];
    }
}
