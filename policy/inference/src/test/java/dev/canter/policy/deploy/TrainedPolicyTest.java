package dev.canter.policy.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.common.ParallelFor;
import dev.canter.env.Action;
import dev.canter.env.Observation;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.Collective;
import dev.canter.policy.Policy;
import dev.canter.policy.Samples;
import dev.canter.policy.SmallPolicies;
import dev.canter.policy.TestSpaces;
import dev.canter.policy.checkpoint.CheckpointFile;
import dev.canter.policy.network.NetworkPolicy;
import dev.canter.policy.spec.GaussianSpec;
import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.TowerSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrainedPolicyTest {
    private static final float INFINITY = Float.POSITIVE_INFINITY;

    @Test
    void aLoadedPolicyActsAsTheSavedOneDidWithItsInputStatistics(@TempDir Path folder) throws IOException {
        EnvSpec environment = TestSpaces.GAUSSIAN.spec;
        InputSpec normalized =
                InputSpec.vector(environment.observations().inputs().get(0), true);
        TowerSpec tower = SmallPolicies.tower("shared", List.of(normalized), null, environment.actions(), true);
        Policy saved = SmallPolicies.initialized(new NetworkSpec(environment, List.of(tower), SmallPolicies.GAUSSIAN));
        var samples = new Samples(saved.spec(), 2, false);
        System.arraycopy(
                new float[] {1, 2, 3, 5, -8, 13}, 0, samples.observations().floats(0), 0, 6);
        saved.adaptInputs(samples, new int[] {0, 1}, 2, new ParallelFor(1), Collective.LOCAL);
        CheckpointFile.write(SmallPolicies.checkpoint(saved), folder.resolve("final"));
        saved.newActor(1).chooseGreedily(samples, new int[] {0}, 1);

        TrainedPolicy policy = TrainedPolicy.load(folder.resolve("final"));
        Action action = policy.newEpisode().act(1, 2, 3);

        assertThat(policy.environment()).isEqualTo(environment);
        assertThat(action.continuous(1))
                .isEqualTo(samples.actions().continuous()[1])
                .isNotZero();
    }

    @ParameterizedTest(name = "{3} in [{1}, {2}] becomes {4}")
    @CsvSource({
        "true, 2, 10, 0.5, 8",
        "true, 2, 10, -7, 2",
        "false, 2, 10, 3, 3",
        "false, 2, 10, 11, 10",
        "true, 0, Infinity, 7, 7",
        "true, 0, Infinity, -7, 0",
        "true, -Infinity, Infinity, -7, -7",
        "true, -3e38, 3e38, 7, 7"
    })
    void actionsAreRescaledWhereBoundedAndNeverLeaveTheirBounds(
            boolean rescale, float low, float high, float mean, float expected) {
        NetworkPolicy policy = SmallPolicies.of(
                EnvSpec.of(ObservationSpace.vector(1), ActionSpace.continuous(1, low, high)),
                new GaussianSpec(rescale, false, false, true, false, 0, -10, 2));
        policy.parameters().get("action_head.bias").values().set(0, 0, mean);
        assertThat(TrainedPolicy.from(SmallPolicies.checkpoint(policy))
                        .newEpisode()
                        .act(0)
                        .continuous(0))
                .isEqualTo(expected);
    }

    @Test
    void drawnActionsObeyTheMask() {
        PolicyEpisode episode = load(TestSpaces.MIXED).newEpisode(new Random(1));
        Set<Integer> seen = new HashSet<>();
        for (int i = 0; i < 50; i++) {
            Action action = episode.act(observation -> {
                observation.put("obs", 1, 2, 3);
                observation.put("pixels", new byte[4]);
                observation.put("counts", new int[2]);
                observation.mask(false, true, true, false, true);
            });
            seen.add(10 * action.discrete(0) + action.discrete(1));
            assertThat(action.continuous(0)).isBetween(-1f, 3f);
        }
        assertThat(seen).containsOnly(10, 12);
    }

    @Test
    void wrongObservationsAreRefusedWithTheirCause() {
        assertRefused(TestSpaces.GAUSSIAN, observation -> observation.put(1, 2), "has 2", "[3]");
        assertRefused(TestSpaces.GAUSSIAN, observation -> observation.put(1, INFINITY, 3), "obs[1]", "finite");
        assertRefused(TestSpaces.GAUSSIAN, observation -> observation.put("obs", new byte[3]), "trained on obs");
        assertRefused(TestSpaces.GAUSSIAN, observation -> observation.put("speed", 1f), "speed", "obs");
        assertRefused(TestSpaces.MIXED, observation -> observation.put(1, 2, 3), "several groups");
        assertRefused(TestSpaces.MASKED, observation -> observation.put(1, 2, 3), "lacks action_mask");
        assertRefused(TestSpaces.MASKED, observation -> observation.mask(new boolean[7]), "no option of decision 0");
        assertRefused(
                TestSpaces.MASKED,
                observation -> observation.put("action_mask", new byte[7]),
                "no option of decision 0");
    }

    @Test
    void anEarlierObservationDoesNotFillTheGapsOfTheNext() {
        PolicyEpisode episode = load(TestSpaces.CATEGORICAL).newEpisode();
        episode.act(1, 2, 3);
        assertThatThrownBy(() -> episode.act(observation -> {})).hasMessageContaining("lacks obs");
    }

    @Test
    void manyThreadsShareOnePolicy() throws Exception {
        TrainedPolicy policy = load(TestSpaces.GAUSSIAN);
        Callable<List<Float>> play = () -> {
            PolicyEpisode episode = policy.newEpisode(new Random(1));
            return IntStream.range(0, 500)
                    .mapToObj(step -> episode.act(step / 100f, 1, -1).continuous(0))
                    .toList();
        };
        List<Float> alone = play.call();
        var threads = Executors.newFixedThreadPool(6);
        try {
            for (Future<List<Float>> played : threads.invokeAll(Collections.nCopies(6, play))) {
                assertThat(played.get()).isEqualTo(alone);
            }
        } finally {
            threads.shutdown();
        }
    }

    private static void assertRefused(TestSpaces task, Consumer<Observation> observer, String... words) {
        PolicyEpisode episode = load(task).newEpisode();
        assertThatThrownBy(() -> episode.act(observer))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(words);
    }

    private static TrainedPolicy load(TestSpaces task) {
        return TrainedPolicy.from(SmallPolicies.checkpoint(SmallPolicies.of(task.spec)));
    }
}
