package dev.canter.backends.gym;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.canter.backends.BuiltInEnvs;
import dev.canter.backends.mujoco.TestModels;
import dev.canter.backends.mujoco.setup.MujocoSetup;
import dev.canter.common.BadInputException;
import dev.canter.env.EnvException;
import dev.canter.env.EnvOptions;
import dev.canter.env.EnvState;
import dev.canter.env.ErrorPolicy;
import dev.canter.env.Outcome;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.SimEnv;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.Actions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code mujoco_tasks.json} holds steps that Gymnasium 1.2.3 made on MuJoCo 3.12.0. */
class GymTasksTest {
    private static final double TOLERANCE = 1e-5;

    @BeforeEach
    void needsMujoco() {
        TestModels.assumeInstalled();
    }

    static List<String> tasks() {
        return List.of(
                "InvertedPendulum-v5",
                "HalfCheetah-v5",
                "Hopper-v5",
                "Walker2d-v5",
                "Swimmer-v5",
                "Ant-v5",
                "Humanoid-v5");
    }

    @ParameterizedTest
    @MethodSource("tasks")
    void matchesGymnasiumStepByStep(String task) throws IOException {
        JsonNode reference = reference(task);
        try (SimEnv env = atStartOf(reference, task, -1)) {
            for (JsonNode step : reference.get("steps")) {
                EnvState state = env.step(action(env, step));

                double[] expected = numbers(step.get("observation"));
                assertThat(state.observations().floats(0)).hasSize(expected.length);
                for (int i = 0; i < expected.length; i++) {
                    assertClose("observation " + i, state.observations().floats(0)[i], expected[i]);
                }
                assertClose("reward", state.reward(0), step.get("reward").asDouble());
                assertThat(state.terminated(0)).isEqualTo(step.get("terminated").asBoolean());
            }
        }
    }

    /** Metrics show when an episode ends, so a time limit ends one after each number of steps. */
    @ParameterizedTest
    @MethodSource("tasks")
    void eachRewardTermMatchesAndIsSummedIntoAMetric(String task) throws IOException {
        JsonNode reference = reference(task);
        JsonNode steps = reference.get("steps");
        double[] before = new double[steps.get(0).get("terms").size()];
        for (int length = 1; length <= steps.size(); length++) {
            try (SimEnv env = atStartOf(reference, task, length)) {
                for (int i = 0; i < length; i++) env.step(action(env, steps.get(i)));

                List<String> names = env.spec().metrics();
                assertThat(names).hasSize(before.length);
                double[] totals = env.state().metrics().clone();
                for (int i = 0; i < totals.length; i++) {
                    JsonNode term = steps.get(length - 1).get("terms").required(names.get(i));
                    assertClose(names.get(i), totals[i] - before[i], term.asDouble());
                }
                before = totals;
            }
        }
    }

    @Test
    void anAntThatStandsFeelsTheFloorAndOneThatIsThrownUpFails() {
        try (SimEnv env = (SimEnv) BuiltInEnvs.create("Ant-v5", 1)) {
            var still = new Actions(env.spec().actions(), 1);
            for (int step = 0; step < 30; step++) env.step(still);
            assertThat(Arrays.copyOfRange(env.state().observations().floats(0), 27, 105))
                    .contains(1f);

            env.backend().kick(0, new double[] {0, 0, 20, 0, 0, 0});
            EnvState state = env.step(still);

            assertThat(state.terminated(0)).isTrue();
            assertThat(state.metrics()[env.spec().metrics().indexOf("reward_survive")])
                    .isEqualTo(30);
            assertThat(Arrays.copyOfRange(state.observations().floats(0), 27, 105))
                    .containsOnly(0f);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "InvertedPendulum-v5, 0.01, false, 3",
        "HalfCheetah-v5, 0.1, true, 1",
        "Hopper-v5, 0.005, false, 1",
        "Walker2d-v5, 0.005, false, 1",
        "Swimmer-v5, 0.1, false, 1",
        "Ant-v5, 0.1, true, 1",
        "Humanoid-v5, 0.01, false, 0.4"
    })
    void startsAndIsBoundedAsInGymnasium(String task, double scale, boolean normalVelocities, float bound) {
        try (SimEnv env = (SimEnv) BuiltInEnvs.create(task, 500)) {
            env.initialize();
            List<Double> rest = env.backend().model().rest().qpos();
            double[] offsets = env.backend().view(Field.QPOS).clone();
            Arrays.setAll(offsets, i -> offsets[i] - rest.get(i % rest.size()));

            double uniformDeviation = scale / Math.sqrt(3);
            assertThat(Arrays.stream(offsets).map(Math::abs).max().orElseThrow())
                    .isBetween(0.99 * scale, scale);
            assertThat(rootMeanSquare(offsets) / uniformDeviation).isBetween(0.95, 1.05);
            assertThat(rootMeanSquare(env.backend().view(Field.QVEL)) / (normalVelocities ? scale : uniformDeviation))
                    .isBetween(0.95, 1.05);
            assertThat(env.spec().actions().bounds()).containsOnly(new ActionSpace.Bounds(-bound, bound));
            assertThat(env.spec().maxEpisodeSteps()).isEqualTo(1000);
        }
    }

    @Test
    void diagnosticsNameTheVersionsOfTaskAndEngine() {
        try (VectorEnv env =
                BuiltInEnvs.create("Hopper-v5", Map.of("env.sim_threads", 2), new Shard(3, new EnvOptions(1)))) {
            assertThat(env.diagnostics()).containsEntry("backend_type", "mujoco");
            assertThat(String.valueOf(env.diagnostics().get("details")))
                    .contains("task_version=Hopper-v5", "engine_version=3.12.0", "workers=2");
        }
    }

    @Test
    void aDivergedRowStopsTheRunOrIsDropped() {
        try (SimEnv env = unstableHoppers(ErrorPolicy.STOP)) {
            assertThatThrownBy(() -> env.step(new Actions(env.spec().actions(), 2)))
                    .isInstanceOf(EnvException.class)
                    .hasMessageContainingAll("environment 1", "step 0", "The simulation is unstable");
        }
        try (SimEnv env = unstableHoppers(ErrorPolicy.RESET)) {
            var still = new Actions(env.spec().actions(), 2);
            EnvState state = env.step(still);
            assertThat(List.of(state.outcome(0), state.outcome(1))).containsExactly(Outcome.RUNNING, Outcome.DROPPED);
            assertThat(env.step(still).outcome(1)).isEqualTo(Outcome.RUNNING);
        }
    }

    @Test
    void aModelOfTheUsersOwnSetsTheSpacesUnlessItCannotFit(@TempDir Path folder) throws IOException {
        Shard shard = new Shard(1, new EnvOptions(1));
        Path walker = MujocoSetup.inCache().models().resolve("walker2d_v5.xml");
        try (VectorEnv env = BuiltInEnvs.create("Hopper-v5", Map.of("env.model", walker.toString()), shard)) {
            assertThat(env.spec().actions().continuousWidth()).isEqualTo(6);
        }

        Path empty = Files.writeString(folder.resolve("empty.xml"), "<mujoco/>");
        assertThatThrownBy(() -> BuiltInEnvs.create("Hopper-v5", Map.of("env.model", empty.toString()), shard))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("empty.xml", "3 degrees of freedom", "hopper.xml");
    }

    private static SimEnv unstableHoppers(ErrorPolicy policy) {
        var env =
                (SimEnv) BuiltInEnvs.create("Hopper-v5", Map.of(), new Shard(2, new EnvOptions(1).withOnError(policy)));
        env.initialize();
        env.backend().stageWrench(1, 1, new double[] {1e15, 0, 0, 0, 0, 0});
        return env;
    }

    private static SimEnv atStartOf(JsonNode reference, String task, int timeLimit) {
        var shard = new Shard(1, new EnvOptions(1).withMaxEpisodeSteps(timeLimit));
        var env = (SimEnv) BuiltInEnvs.create(task, Map.of(), shard);
        env.initialize();
        env.setAutoReset(false);
        env.backend().setState(new int[] {0}, numbers(reference.get("qpos")), numbers(reference.get("qvel")));
        return env;
    }

    private static Actions action(VectorEnv env, JsonNode step) {
        var actions = new Actions(env.spec().actions(), 1);
        for (int i = 0; i < actions.continuous().length; i++) {
            actions.continuous()[i] = step.get("action").get(i).floatValue();
        }
        return actions;
    }

    /** Beyond 100, the gap between two floats is about the tolerance itself. */
    private static void assertClose(String what, double actual, double expected) {
        assertThat(actual).as(what).isCloseTo(expected, within(TOLERANCE + Math.ulp((float) expected)));
    }

    private static double rootMeanSquare(double[] values) {
        return Math.sqrt(Arrays.stream(values).map(value -> value * value).sum() / values.length);
    }

    private static double[] numbers(JsonNode array) {
        return IntStream.range(0, array.size())
                .mapToDouble(i -> array.get(i).asDouble())
                .toArray();
    }

    private static JsonNode reference(String task) throws IOException {
        try (InputStream in = GymTasksTest.class.getResourceAsStream("/mujoco_tasks.json")) {
            return new ObjectMapper().readTree(in).required(task);
        }
    }
}
