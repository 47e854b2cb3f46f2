package dev.canter.trainer.ppo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.canter.env.Env;
import dev.canter.env.Episode;
import dev.canter.env.Observation;
import dev.canter.policy.Policy;
import dev.canter.policy.agent.AgentParts;
import dev.canter.policy.agent.SingleAgentManager;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.trainer.CountingEnv;
import dev.canter.trainer.OwnAgent;
import dev.canter.trainer.ThreadRanks;
import dev.canter.trainer.TinyRuns;
import dev.canter.trainer.Training;
import dev.canter.trainer.TrainingResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RanksLearningTest {
    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"none", "gru"})
    void twoRanksMakeTheUpdatesOfOneProcessThatHasTheRowsOfBoth(String memory) throws IOException {
        Function<String, Training.Builder> run = name -> TinyRuns.walk(folder.resolve(name))
                .minibatches(1)
                .updates(3)
                .set("policy.memory", memory)
                .set("policy.memory_size", 4)
                .set("rl.ppo.use_adaptive_lr", true)
                .set("rl.ddppo.check_interval", 1);

        TrainingResult one = run.apply("one").environments(2 * TinyRuns.ROWS).run();
        TrainingResult two = ThreadRanks.train(2, _ -> run.apply("two"));

        assertThat(two.steps()).isEqualTo(one.steps());
        Map<String, Tensor> pooled = TinyRuns.state(two);
        TinyRuns.state(one).forEach((name, tensor) -> {
            if (!name.startsWith("policy.") && !name.startsWith("rewards.returns.")) return;
            switch (tensor.type()) {
                case F32 ->
                    assertThat(pooled.get(name).floats()).as(name).containsExactly(tensor.floats(), within(1e-5f));
                case F64 ->
                    assertThat(pooled.get(name).doubles()).as(name).containsExactly(tensor.doubles(), within(1e-5));
                default -> assertThat(pooled.get(name)).as(name).isEqualTo(tensor);
            }
        });
        for (String tag : List.of("step", "episodes", "reward", "episode_length", "learner/value_loss")) {
            double[] expected = values(TinyRuns.logged(folder.resolve("one"), tag));
            assertThat(values(TinyRuns.logged(folder.resolve("two"), tag)))
                    .as(tag)
                    .hasSize(3)
                    .containsExactly(expected, within(1e-4));
        }
        assertThat(TinyRuns.logged(folder.resolve("two"), "perf/peers_seconds").getLast())
                .isPositive();
    }

    private static double[] values(List<Double> list) {
        return list.stream().mapToDouble(value -> value).toArray();
    }

    @Test
    void ranksStartFromTheLeadersWeightsAndKeepThemEqualOnExperienceOfTheirOwn() {
        List<List<Map<String, Tensor>>> weights = List.of(new ArrayList<>(), new ArrayList<>());
        List<List<Float>> firstObservations = List.of(new ArrayList<>(), new ArrayList<>());

        ThreadRanks.results(ThreadRanks.start(
                2,
                _ -> TinyRuns.walk(folder),
                (rank, builder) -> OwnAgent.train(builder, setup -> {
                    AgentParts parts = AgentParts.standard(setup);
                    if (rank == 1) nudge(parts.policy());
                    return new SingleAgentManager(setup, parts) {
                        @Override
                        public void afterUpdate() {
                            super.afterUpdate();
                            weights.get(rank).add(tensorsOf(policy()).tensors());
                            firstObservations
                                    .get(rank)
                                    .add(storage()
                                            .experience()
                                            .samples()
                                            .observations()
                                            .floats(0)[0]);
                        }
                    };
                })));

        assertThat(weights.get(1)).hasSize(6).doesNotHaveDuplicates().isEqualTo(weights.get(0));
        assertThat(firstObservations.get(1)).doesNotContainAnyElementsOf(firstObservations.get(0));
    }

    @Test
    void weightsThatDriftApartEndTheRunAtTheNextComparison() {
        var updates = new AtomicInteger();

        List<Throwable> failures = ThreadRanks.failures(ThreadRanks.start(
                2,
                _ -> TinyRuns.walk(folder).set("rl.ddppo.check_interval", 4),
                (rank, builder) -> OwnAgent.inspect(builder, (_, policy) -> {
                    if (rank == 1 && updates.incrementAndGet() == 2) nudge(policy);
                })));

        assertThat(failures).allSatisfy(failure -> assertThat(failure).hasMessageContaining("rank 1 have drifted"));
        assertThat(updates).hasValue(4);
        assertThat(TinyRuns.updateOf(TinyRuns.checkpoint(folder, "latest"))).isZero();
    }

    private static Checkpoint tensorsOf(Policy policy) {
        var checkpoint = new Checkpoint();
        policy.save(checkpoint);
        return checkpoint;
    }

    private static void nudge(Policy policy) {
        Checkpoint weights = tensorsOf(policy);
        String name = "policy.actor.hidden.0.weight";
        float[] values = weights.tensor(name).floats();
        values[0] += 0.5f;
        weights.put(name, Tensor.of(weights.tensor(name).shape(), values));
        policy.load(weights);
    }

    @Test
    void inputStatisticsAreThoseOfAllRanksAndCountEachSampleOnceAcrossAResume() {
        Supplier<Env> nearZeroOrTen = () -> new CountingEnv() {
            private int row;

            @Override
            public void reset(Episode episode) {
                super.reset(episode);
                row = episode.row();
            }

            @Override
            public void observe(Observation out) {
                out.put(row < TinyRuns.ROWS ? 0f : 10f);
            }
        };

        for (int updates : List.of(2, 5)) {
            Map<String, Tensor> state = TinyRuns.state(ThreadRanks.train(
                    2, _ -> TinyRuns.tiny(nearZeroOrTen, folder).updates(updates)));

            assertThat(statistic(state, ".mean").doubles()).containsExactly(new double[] {5}, within(1e-9));
            assertThat(statistic(state, ".variance").doubles()).containsExactly(new double[] {25}, within(1e-9));
            assertThat(statistic(state, ".count").longs()).containsExactly(2L * updates * TinyRuns.STEPS_PER_UPDATE);
        }
    }

    private static Tensor statistic(Map<String, Tensor> state, String suffix) {
        return state.get(state.keySet().stream()
                .filter(name -> name.startsWith("policy.") && name.endsWith(suffix))
                .findFirst()
                .orElseThrow());
    }

    @Test
    void aGradientThatIsNotFiniteOnOneRankIsSkippedOnAll() throws IOException {
        var spoiled = new AtomicBoolean();

        ThreadRanks.results(ThreadRanks.start(
                2,
                _ -> TinyRuns.walk(folder).updates(2).set("rl.ddppo.check_interval", 1),
                (rank, builder) ->
                        OwnAgent.train(builder, setup -> new SingleAgentManager(setup, AgentParts.standard(setup)) {
                            @Override
                            public Map<String, Double> update() {
                                if (rank == 1 && !spoiled.getAndSet(true)) {
                                    storage().experience().weights()[0] = Float.NaN;
                                }
                                Map<String, Double> metrics = super.update();
                                storage().experience().weights()[0] = 1;
                                return metrics;
                            }
                        })));

        assertThat(TinyRuns.logged(folder, "learner/skipped_steps"))
                .as("once in each epoch")
                .containsExactly(2.0, 2.0);
    }
}
