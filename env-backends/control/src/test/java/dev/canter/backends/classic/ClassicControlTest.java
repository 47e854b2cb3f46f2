package dev.canter.backends.classic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.canter.backends.BuiltInEnvs;
import dev.canter.env.Env;
import dev.canter.env.EnvOptions;
import dev.canter.env.EnvState;
import dev.canter.env.Saveable;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import dev.canter.env.space.Actions;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ClassicControlTest {
    static Stream<String> tasks() {
        return Stream.of("CartPole-v1", "Pendulum-v1", "Acrobot-v1", "MountainCar-v0", "MountainCarContinuous-v0");
    }

    @ParameterizedTest
    @MethodSource("tasks")
    void stepsMatchThoseRecordedFromGymnasium(String name) throws IOException {
        JsonNode task = new ObjectMapper()
                .readTree(getClass().getResource("/classic_control.json"))
                .get(name);
        assertThat(BuiltInEnvs.create(name, 1).spec().maxEpisodeSteps())
                .isEqualTo(task.get("max_episode_steps").asInt());

        for (JsonNode episode : task.get("episodes")) {
            VectorEnv env = startedFrom(name, episode.get("state"));
            Actions actions = new Actions(env.spec().actions(), 1);
            for (JsonNode step : episode.get("steps")) {
                Arrays.fill(actions.discrete(), step.get("action").asInt());
                Arrays.fill(actions.continuous(), step.get("action").path(0).floatValue());

                EnvState state = env.step(actions);

                float[] expected = new ObjectMapper().treeToValue(step.get("observation"), float[].class);
                assertThat(state.observations().floats(0)).containsExactly(expected, within(1e-5f));
                assertThat(state.reward(0)).isCloseTo(step.get("reward").floatValue(), within(1e-5f));
                assertThat(state.terminated(0)).isEqualTo(step.get("terminated").asBoolean());
            }
        }
    }

    /** Each task saves exactly the numbers of Gymnasium's state, so loading them puts it there. */
    private static VectorEnv startedFrom(String name, JsonNode state) throws IOException {
        Env task = switch (name) {
            case "CartPole-v1" -> new CartPole(false);
            case "Pendulum-v1" -> new Pendulum();
            case "Acrobot-v1" -> new Acrobot();
            case "MountainCar-v0" -> new MountainCar(false);
            default -> new MountainCar(true);
        };
        VectorEnv env = VectorEnv.of(() -> task, new Shard(1, new EnvOptions(1)));
        env.setAutoReset(false);
        env.initialize();
        ByteBuffer bytes = ByteBuffer.allocate(state.size() * Double.BYTES);
        for (JsonNode value : state) bytes.putDouble(value.asDouble());
        ((Saveable) task).load(new DataInputStream(new ByteArrayInputStream(bytes.array())));
        return env;
    }

    @Test
    void startsAreUniformOverGymnasiumsRanges() {
        for (int i = 0; i < 4; i++) assertUniformStart("CartPole-v1", entry(i), -0.05, 0.05);
        assertUniformStart("Pendulum-v1", angle(0), -Math.PI, Math.PI);
        assertUniformStart("Pendulum-v1", entry(2), -1, 1);
        for (var value : List.of(angle(0), angle(2), entry(4), entry(5))) {
            assertUniformStart("Acrobot-v1", value, -0.1, 0.1);
        }
        for (String car : List.of("MountainCar-v0", "MountainCarContinuous-v0")) {
            assertUniformStart(car, entry(0), -0.6, -0.4);
            assertThat(starts(car, entry(1))).containsOnly(0);
        }
    }

    private static ToDoubleFunction<float[]> entry(int index) {
        return observation -> observation[index];
    }

    private static ToDoubleFunction<float[]> angle(int cosine) {
        return observation -> Math.atan2(observation[cosine + 1], observation[cosine]);
    }

    private static double[] starts(String name, ToDoubleFunction<float[]> value) {
        VectorEnv env = BuiltInEnvs.create(name, 1);
        return DoubleStream.generate(
                        () -> value.applyAsDouble(env.reset().observations().floats(0)))
                .limit(5_000)
                .sorted()
                .toArray();
    }

    private static void assertUniformStart(String name, ToDoubleFunction<float[]> value, double low, double high) {
        double[] sorted = starts(name, value);
        double range = high - low;
        assertThat(sorted[0]).isCloseTo(low, within(range * 0.002));
        assertThat(sorted[sorted.length - 1]).isCloseTo(high, within(range * 0.002));
        for (int tenth = 1; tenth < 10; tenth++) {
            assertThat(sorted[sorted.length * tenth / 10]).isCloseTo(low + range * tenth / 10, within(range * 0.03));
        }
    }

    @Test
    void hidingVelocitiesChangesOnlyWhatIsShown() {
        VectorEnv full = BuiltInEnvs.create("CartPole-v1", 1);
        VectorEnv hidden = BuiltInEnvs.create("CartPole-v1", Map.of("env.hide_velocities", "true"), full.shard());
        Actions actions = new Actions(full.spec().actions(), 1);

        for (int step = 0; step < 30; step++) {
            float[] all = full.step(actions).observations().floats(0);
            assertThat(all).doesNotContain(0f);
            assertThat(hidden.step(actions).observations().floats(0)).containsExactly(all[0], 0, all[2], 0);
        }
    }
}
