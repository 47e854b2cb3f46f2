package dev.canter.policy.ppo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.canter.env.Outcome;
import dev.canter.policy.AgentFixture;
import dev.canter.policy.Numerics;
import dev.canter.policy.TestSpaces;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.learning.LossTerm;
import dev.canter.policy.learning.Updater;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PpoUpdaterTest {
    @ParameterizedTest
    @EnumSource
    void learningSeesExactlyWhatActingSaw(TestSpaces task) {
        AgentFixture fixture =
                AgentFixture.of(task).ppo("lr", 0).ppo("use_adaptive_lr", true).build();
        for (int round = 0; round < 3; round++) {
            assertThat(fixture.collect(round).learn())
                    .containsEntry("prob_ratio_min", 1.0)
                    .containsEntry("prob_ratio_max", 1.0)
                    .containsEntry("approx_kl", 0.0)
                    .containsEntry("ppo_fraction_clipped", 0.0);
        }
    }

    @ParameterizedTest
    @EnumSource
    void learnsToPreferWhatIsRewarded(TestSpaces task) {
        AgentFixture fixture =
                AgentFixture.of(task).rows(16).ppo("lr", 0.01).ppo("gamma", 0.5).build();
        double before = meanReward(fixture.collect(100));
        assertThat(meanReward(fixture.train(0, 15).collect(100))).isGreaterThan(before + 0.15);
    }

    @Test
    void eachSampleIsUsedOnceInAnEpochInBalancedMinibatches() {
        List<Integer> slots = new ArrayList<>();
        Set<Integer> sizes = new HashSet<>();
        AgentFixture fixture = AgentFixture.of(TestSpaces.CATEGORICAL)
                .rows(1)
                .ppo("num_steps", 65)
                .term(new LossTerm() {
                    @Override
                    public String name() {
                        return "tally";
                    }

                    @Override
                    public double apply(
                            Experience experience, int slot, Matrix outputs, int row, float scale, Matrix gradient) {
                        slots.add(slot);
                        sizes.add(Math.round(1 / scale));
                        return 0;
                    }
                })
                .build();
        fixture.storage.endRollout(65);

        assertThat(fixture.learn().values()).as("with all advantages equal").allMatch(Double::isFinite);

        List<Integer> all = IntStream.range(0, 65).boxed().toList();
        assertThat(slots.subList(0, 65)).containsExactlyInAnyOrderElementsOf(all);
        assertThat(slots.subList(65, slots.size()))
                .containsExactlyInAnyOrderElementsOf(all)
                .isNotEqualTo(slots.subList(0, 65));
        assertThat(sizes).containsOnly(32, 33);
    }

    @Test
    void fewerSamplesThanMinibatchesAreStillLearnedFrom() {
        AgentFixture fixture = AgentFixture.of(TestSpaces.GAUSSIAN)
                .rows(1)
                .ppo("num_mini_batch", 8)
                .build()
                .collect(0);
        fixture.experience.record(0, 1, 1, Outcome.RUNNING);
        fixture.storage.endRollout(1);
        float[] before = fixture.weights();
        assertThat(fixture.learn()).containsEntry("skipped_steps", 0.0);
        assertThat(fixture.weights()).isNotEqualTo(before);
    }

    @Test
    void aRolloutOfDroppedStepsChangesNothing() {
        AgentFixture fixture = AgentFixture.of(TestSpaces.GAUSSIAN).rows(1).build();
        fixture.experience.record(0, 1, 1, Outcome.DROPPED);
        fixture.storage.endRollout(1);
        float[] before = fixture.weights();
        assertThat(fixture.learn().values()).allMatch(Double::isFinite);
        assertThat(fixture.weights()).isEqualTo(before);
    }

    @Test
    void whatLiesBeyondAShortenedRolloutHasNoEffect() {
        AgentFixture clean = AgentFixture.of(TestSpaces.GAUSSIAN).build().collect(0);
        AgentFixture littered = AgentFixture.of(TestSpaces.GAUSSIAN).build().collect(0);
        for (int row = 0; row < 4; row++) {
            for (int step = 5; step <= 16; step++) {
                int slot = littered.storage.slot(row, step);
                littered.experience.record(slot, Float.NaN, 1, Outcome.RUNNING);
                littered.experience.advantages()[slot] = Float.NaN;
                littered.samples.observations().floats(0)[3 * slot] = Float.NaN;
            }
        }
        clean.storage.endRollout(5);
        littered.storage.endRollout(5);
        assertThat(littered.learn()).isEqualTo(clean.learn());
        assertThat(littered.state().tensors()).isEqualTo(clean.state().tensors());
    }

    @Test
    void metricsDescribeTheSamplesThatWereLearnedFrom() {
        AgentFixture fixture =
                AgentFixture.of(TestSpaces.GAUSSIAN).oneStep().build().collect(0);
        int[] slots = fixture.trainable();
        fixture.samples.logProbabilities()[slots[0]] -= (float) Math.log(2);
        fixture.samples.logProbabilities()[slots[1]] += (float) Math.log(2);
        Map<String, Double> metrics = fixture.learn();

        var values = Arrays.stream(slots)
                .mapToDouble(slot -> fixture.samples.values()[slot])
                .summaryStatistics();
        float[] advantages = fixture.experience.advantages();
        double errors = Arrays.stream(slots)
                .mapToDouble(slot -> advantages[slot] * advantages[slot])
                .sum();
        Map.of(
                        "value_pred_min",
                        values.getMin(),
                        "value_pred_mean",
                        values.getAverage(),
                        "value_pred_max",
                        values.getMax(),
                        "prob_ratio_min",
                        0.5,
                        "prob_ratio_mean",
                        1 + 0.5 / slots.length,
                        "prob_ratio_max",
                        2.0,
                        "ppo_fraction_clipped",
                        2.0 / slots.length,
                        "approx_kl",
                        0.5 / slots.length,
                        "value_loss",
                        errors / 2 / slots.length,
                        "dist_entropy",
                        Math.log(2 * Math.PI * Math.E))
                .forEach((name, value) -> assertThat(metrics.get(name)).as(name).isCloseTo(value, within(1e-5)));
        assertThat(metrics.get("explained_variance"))
                .isCloseTo(
                        1 - variance(advantages, slots) / variance(fixture.experience.returns(), slots), within(1e-9));
    }

    @Test
    void standardisedAdvantagesIgnoreTheirOffsetAndScale() {
        AgentFixture plain = AgentFixture.of(TestSpaces.GAUSSIAN).build().collect(0);
        AgentFixture shifted = AgentFixture.of(TestSpaces.GAUSSIAN).build().collect(0);
        plain.storage.computeReturns();
        shifted.storage.computeReturns();
        float[] advantages = shifted.experience.advantages();
        for (int slot : shifted.trainable()) advantages[slot] = 4 * advantages[slot] + 10;
        for (AgentFixture fixture : List.of(plain, shifted)) {
            fixture.updater.update(fixture.storage, new Updater.Rates(0.01, 0.2));
        }
        Numerics.assertClose("weights", shifted.weights(), plain.weights(), 1e-5);
    }

    private static double variance(float[] values, int[] slots) {
        double mean =
                Arrays.stream(slots).mapToDouble(slot -> values[slot]).average().orElseThrow();
        return Arrays.stream(slots)
                .mapToDouble(slot -> Math.pow(values[slot] - mean, 2))
                .average()
                .orElseThrow();
    }

    private static double meanReward(AgentFixture fixture) {
        return Arrays.stream(fixture.trainable())
                .mapToDouble(fixture.experience::reward)
                .average()
                .orElseThrow();
    }
}
