package dev.canter.policy.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.canter.common.ParallelFor;
import dev.canter.policy.Collective;
import dev.canter.policy.Ranks;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.math3.stat.StatUtils;
import org.junit.jupiter.api.Test;

class RunningMomentsTest {
    private final BatchMoments batch = new BatchMoments(1);

    @Property(tries = 20, seed = "1")
    void matchesTwoPassesHoweverTheDataIsBatched(@ForAll @IntRange(min = 1, max = 500) int size) {
        double[] values = new Random(1)
                .doubles(500)
                .map(noise -> (float) (1800 + 0.01 * noise))
                .toArray();
        var moments = new RunningMoments("test", 1);
        for (int from = 0; from < values.length; from += size) {
            double[] part = Arrays.copyOfRange(values, from, Math.min(values.length, from + size));
            moments.add(measure(batch, part, 1, Collective.LOCAL));
        }

        assertThat(moments.count()).isEqualTo(500);
        assertThat(moments.mean(0)).isCloseTo(StatUtils.mean(values), within(1e-9));
        assertThat(moments.variance(0)).isCloseTo(StatUtils.populationVariance(values), withinPercentage(1e-6));
    }

    @Test
    void aBatchKeepsNothingOfOneBeforeItThatWasNotFinite() {
        assertThat(measure(batch, new double[] {Double.NaN}, 1, Collective.LOCAL)
                        .mean(0))
                .isNaN();
        assertThat(measure(batch, new double[] {1, 5}, 1, Collective.LOCAL).variance(0))
                .isEqualTo(4);
    }

    @Test
    void valuesOutsideTheRangeAreLeftOutOnAllRanks() throws Exception {
        List<BatchMoments> results = Ranks.run(ranks -> {
            var own = new BatchMoments(1);
            own.include(0, 0, 10);
            return measure(own, ranks.rank() == 0 ? new double[] {1e30, 1, 5} : new double[] {-7}, 1, ranks);
        });

        assertThat(results).allSatisfy(moments -> {
            assertThat(moments.count(0)).isEqualTo(2);
            assertThat(moments.mean(0)).isEqualTo(3);
            assertThat(moments.variance(0)).isEqualTo(4);
        });
    }

    @Test
    void partsOnAnyNumberOfThreadsGiveTheMomentsOfTheWhole() {
        double[] values = IntStream.range(0, 50_001)
                .mapToDouble(i -> 1e6 + i / 1000.0 + Math.sin(i))
                .toArray();
        Set<Double> variances = new HashSet<>();

        for (int threads = 1; threads <= 3; threads++) {
            measure(batch, values, threads, Collective.LOCAL);
            assertThat(batch.mean(0)).isCloseTo(StatUtils.mean(values), within(1e-8));
            assertThat(batch.variance(0)).isCloseTo(StatUtils.populationVariance(values), within(1e-8));
            variances.add(batch.variance(0));
        }
        assertThat(variances).hasSize(1);
    }

    private static BatchMoments measure(BatchMoments batch, double[] values, int threads, Collective ranks) {
        BatchMoments.Source source = (sums, from, to) -> {
            for (int i = from; i < to; i++) sums.add(0, values[i]);
        };
        try (var pool = new ParallelFor(threads)) {
            batch.measure(values.length, values.length, source, pool, ranks);
        }
        return batch;
    }
}
