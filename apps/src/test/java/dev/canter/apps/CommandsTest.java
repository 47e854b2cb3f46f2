package dev.canter.apps;

import static dev.canter.apps.Invocation.canter;
import static dev.canter.apps.TestRuns.TINY;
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
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandsTest {
    @TempDir
    private Path folder;

    private Path run;

    @BeforeEach
    void nameTheRun() {
        run = folder.resolve("it's a run");
    }

    @Test
    void aRunIsTrainedScoredAndInspected() throws IOException {
        Invocation train =
                canter("train", TINY, "num_updates=3", "--run-dir", run).succeeds();
        JsonNode score = canter("eval", run, "--episodes", 5, "--json").json();
        JsonNode status = canter("status", run, "--json").json();

        assertThat(train.out()).isEmpty();
        assertThat(train.err()).contains("canter eval '" + folder + "/it'\\''s a run'");
        assertThat(TestRuns.metrics(run)).map(line -> line.get("step").asInt()).containsExactly(32, 64, 96);
        assertThat(score.fieldNames()).toIterable().contains("reward_ci95", "metrics");
        assertThat(score.get("episodes").asInt()).isEqualTo(5);
        assertThat(score.get("step").asInt()).isEqualTo(96);
        assertThat(score.get("reward").asDouble()).isBetween(8.0, 500.0);
        assertThat(status.get("state").asText()).isEqualTo("finished");
        assertThat(status.get("update").asInt()).isEqualTo(3);
        assertThat(canter("status", run).succeeds().out()).contains("96 in 3 updates, 100.0%");
    }

    @Test
    void aLargerBudgetExtendsAFinishedRun() throws IOException {
        canter("train", TINY, "num_updates=1", "--run-dir", run).succeeds();

        assertThat(canter("train", "cartpole", "--run-dir", run).succeeds().err())
                .contains("already finished");
        canter("train", run.resolve("config.yaml"), "num_updates=2", "--run-dir", run)
                .succeeds();

        assertThat(TestRuns.metrics(run))
                .map(line -> line.get("update").asInt())
                .containsExactly(1, 2);
    }

    @Test
    void printedSettingsResolveToThemselves() throws IOException {
        String yaml = canter("config", "pendulum", "seed=7").succeeds().out();
        Path file = Files.writeString(folder.resolve("a=b.yaml"), yaml);

        assertThat(yaml).contains("seed: 7", "Pendulum-v1");
        assertThat(canter("config", file).succeeds().out()).isEqualTo(yaml);
    }

    @Test
    void aFileFromWindowsReadsAsACleanOne() throws IOException {
        Path file = Files.writeString(
                folder.resolve("run.yaml"),
                "\uFEFFenv.id: CartPole-v1\r\ntotal_num_steps: 2_000_000\r\npolicy:\r\n  shared: True\r\n");

        assertThat(canter("config", file).succeeds().out())
                .isEqualTo(canter("config", "env.id=CartPole-v1", "total_num_steps=2e6", "policy.shared=true")
                        .out());
    }

    @Test
    void theListHasEverythingThatCanBeNamed() {
        assertThat(canter("list").succeeds().out())
                .contains(BundledSettings.PRESETS.names())
                .contains(BundledSettings.WORKLOADS.names())
                .contains("MountainCarContinuous-v0", "ddppo", "actor_critic");
    }

    @Test
    void aBenchmarkReportsWhatItTimedAndNoBudget() {
        Invocation bench = canter("bench", TINY, "--warm-up", 0, "--seconds", 0.05, "--json");

        assertThat(bench.json().get("workload").asText()).isEqualTo("cartpole");
        assertThat(bench.json().get("steps_per_second").asDouble()).isPositive();
        assertThat(bench.err()).contains("Warming up", "kernels: ", "Timed ").doesNotContain("%", "left");
        assertThat(bench.json().has("limit_steps_per_second")).isFalse();
    }

    @Test
    void theStragglersBenchmarkAlsoReportsTheLimit() {
        List<Object> brief = List.of("stragglers", "rl.ppo.num_steps=2", "--warm-up", 0, "--seconds", 0.05);

        // Sleeps are never short, and those of all 16 rows allow about 11,600 steps a second.
        assertThat(canter("bench", brief, "--json")
                        .json()
                        .get("limit_steps_per_second")
                        .asDouble())
                .isStrictlyBetween(0.0, 14_000.0);
        assertThat(canter("bench", brief).succeeds().out())
                .containsPattern("stragglers: \\d+ steps per second, \\d+% of the limit of \\d+");
    }

    @Test
    void everyCommandThatHelpListsHasItsOwnHelpAndASectionInTheManual() throws IOException {
        List<String> commands = Pattern.compile("(?m)^  (?!help|canter)([a-z]+) ")
                .matcher(canter("--help").succeeds().out())
                .results()
                .map(match -> match.group(1))
                .toList();
        String manual = Files.readString(Path.of("../docs/commands.md"));

        assertThat(commands).contains("train", "eval", "status", "config", "list", "doctor", "bench");
        for (String command : commands) {
            assertThat(canter(command, "--help").succeeds().out()).contains("canter " + command);
            assertThat(manual).contains("## " + command + "\n");
        }
    }

    @Test
    void outputThatCannotBeWrittenIsAFailure() {
        var closed = new PrintStream(OutputStream.nullOutputStream());
        closed.close();
        PrintStream usual = System.out;
        System.setOut(closed);
        StandardOutput.redirectJava();
        try {
            assertThat(Main.run("config", "cartpole")).isEqualTo(1);
        } finally {
            System.setOut(usual);
        }
    }

    @Test
    void aSimulatorsFailureExitsWithOneAndItsOwnTrace() {
        Invocation train = canter("train", "env.id=" + Faulty.class.getName(), "--run-dir", run);

        assertThat(train.status()).isEqualTo(1);
        assertThat(train.err()).contains("canter: ", "the axle broke", "Faulty.step");
        assertThat(canter("status", run, "--json").json().get("state").asText()).isEqualTo("failed");
    }

    @Test
    void aCommaDecimalLocaleGivesTheSameFilesAndOutput() throws IOException {
        Path german = folder.resolve("german");

        assertThat(trainAndScore(german, Locale.GERMANY)).isEqualTo(trainAndScore(run, Locale.US));
        assertThat(german.resolve("config.yaml")).hasSameBinaryContentAs(run.resolve("config.yaml"));
        assertThat(TestRuns.contents(german.resolve("eval")).values())
                .containsExactlyElementsOf(
                        TestRuns.contents(run.resolve("eval")).values());
        assertThat(TestRuns.curves(german)).isEqualTo(TestRuns.curves(run));
        assertThat(TestRuns.policy(german)).isEqualTo(TestRuns.policy(run));
        assertThat(german.resolve("train.log")).content().contains("return").doesNotContainPattern("\\d,\\d");
    }

    private static String trainAndScore(Path run, Locale locale) {
        Locale usual = Locale.getDefault();
        Locale.setDefault(locale);
        try {
            canter("train", TINY, "num_updates=10", "rl.ppo.lr=0.002", "--run-dir", run)
                    .succeeds();
            assertThat(canter("status", run).succeeds().out()).doesNotContainPattern("\\d,\\d");
            return canter("eval", run, "--episodes", 3).succeeds().out();
        } finally {
            Locale.setDefault(usual);
        }
    }

    static final class Faulty implements Env {
        @Override
        public EnvSpec spec() {
            return EnvSpec.of(ObservationSpace.vector(1), ActionSpace.discrete(2));
        }

        @Override
        public void reset(Episode episode) {}

        @Override
        public void step(Action action, Step step) {
            throw new IllegalStateException("the axle broke");
        }

        @Override
        public void observe(Observation out) {
            out.put(0);
        }
    }
}
