package dev.canter.apps;

import static dev.canter.apps.Invocation.canter;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.canter.env.Action;
import dev.canter.env.Env;
import dev.canter.env.Episode;
import dev.canter.env.Observation;
import dev.canter.env.Step;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckTest {
    @TempDir
    private Path folder;

    /** Rolls dice of its own, and talks about it. */
    public static final class Dice implements Env {
        private float face;

        @Override
        public EnvSpec spec() {
            return EnvSpec.of(ObservationSpace.vector(1), ActionSpace.discrete(2));
        }

        @Override
        public void reset(Episode episode) {
            System.out.println("rolling");
            face = (float) Math.random();
        }

        @Override
        public void step(Action action, Step step) {}

        @Override
        public void observe(Observation out) {
            out.put(face);
        }
    }

    @Test
    void aTableHasALineForEachStatementAndASummary() {
        String out = canter("check", "CartPole-v1", "seed=5", "--steps", 20)
                .succeeds()
                .out();

        assertThat(out.lines().filter(line -> line.matches(" +\\d+  .*"))).hasSize(40);
        assertThat(out)
                .containsPattern("3  Repeatable +passed")
                .containsPattern("25  Setting the state +not applicable +the environment has no physics backend");
        assertThat(out.lines().toList().getLast())
                .isEqualTo("CartPole-v1 with seed 5: 30 passed, 0 failed, 10 not applicable");
    }

    @Test
    void aPresetOrAFileNamesTheEnvironmentAndItsParameters() throws IOException {
        Path file = Files.writeString(folder.resolve("mine.yaml"), "env: {id: synthetic, observation: [5]}");

        JsonNode preset = canter("check", "reacher", "env.asynchronous=true", "--only", "1,31", "--json")
                .json();
        JsonNode own = canter("check", file, "--only", 1, "--json").json();

        assertThat(preset.get("passed").asBoolean()).isTrue();
        assertThat(preset.get("statements")).hasSize(2);
        assertThat(preset.at("/statements/1/detail").asText()).startsWith("asynchronous");
        assertThat(own.at("/statements/0/detail").asText()).contains("float32[5]");
    }

    @Test
    void aFailureExitsWithOneAndSaysHowToMendIt() {
        Invocation table = canter("check", Dice.class.getName(), "--steps", 12);
        Invocation json = canter("check", Dice.class.getName(), "--steps", 12, "--json");

        assertThat(table.status()).isEqualTo(1);
        assertThat(table.out())
                .contains("FAILED", "seen:", "expected:", "Math.random()")
                .doesNotContain("rolling");
        assertThat(json.status()).isEqualTo(1);
        JsonNode third = TestRuns.parse(json.out()).at("/statements/2");
        assertThat(third.get("verdict").asText()).isEqualTo("failed");
        assertThat(third.get("fix").asText()).contains("episode.random()");
    }

    @Test
    void badInputExitsWithTwo() {
        canter("check", "CartPole-v2").isRefused("CartPole-v1");
        canter("check", folder.resolve("lost.yaml")).isRefused("lost.yaml");
        canter("check", "CartPole-v1", "env.hide_velocity=true").isRefused("env.hide_velocities");
        canter("check", "cartpole", "--only", 41).isRefused("from 1 to 40");
        canter("check", "cartpole", "--seconds", 0).isRefused("--seconds");
        canter("check", "cartpole", "--classpath", folder.resolve("lost.jar")).isRefused("lost.jar");
    }
}
