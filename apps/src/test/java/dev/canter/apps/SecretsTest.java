package dev.canter.apps;

import static dev.canter.apps.Invocation.canter;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.canter.config.Setting;
import dev.canter.env.Action;
import dev.canter.env.Env;
import dev.canter.env.EnvFactory;
import dev.canter.env.Episode;
import dev.canter.env.Observation;
import dev.canter.env.Saveable;
import dev.canter.env.Shard;
import dev.canter.env.Step;
import dev.canter.env.VectorEnv;
import dev.canter.env.guard.NanDump;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.CheckpointFile;
import dev.canter.trainer.Training;
import dev.canter.trainer.config.Settings;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecretsTest {
    private static final String MARKET = "env.id=" + Market.class.getName();
    private static final List<String> SMALL = List.of(
            MARKET, "threads=1", "num_environments=2", "rl.ppo.num_steps=8", "num_updates=2", "secret_keys=env.desk");
    private static final List<String> SECRETS = List.of(
            "env.api_token=made-up-6101",
            "env.database=jdbc:h2://db.invalid/shop?user=rl&password=made-up-6102",
            "env.desk=made-up-6103");

    @TempDir
    private Path run;

    /** What the simulator does with its secrets. */
    public enum Fault {
        NONE,
        BUILD,
        STEP,
        DROP,
        NAN,
        PRINT
    }

    /** The settings of a {@link Market}. */
    public record Access(
            @Setting(Setting.REQUIRED) String apiToken,
            @Setting(Setting.REQUIRED) String database,
            @Setting("") String desk,
            @Setting("none") Fault fault,
            @Setting("512") int maxTokens) {}

    /** It only looks at its credentials, and connects to nothing. */
    public static final class Market implements EnvFactory<Access> {
        @Override
        public String name() {
            return Market.class.getName();
        }

        @Override
        public Class<Access> parameterType() {
            return Access.class;
        }

        @Override
        public VectorEnv create(Access access, Shard shard) {
            if (access.toString().contains("<secret>")) throw new AssertionError("got a placeholder");
            if (access.fault() == Fault.BUILD) throw new IllegalStateException("cannot open " + access);
            if (access.fault() == Fault.PRINT) {
                // In pieces, as a pipe may deliver it.
                ("opening " + access + "\n").chars().forEach(letter -> System.out.print((char) letter));
            }
            return VectorEnv.of(() -> new Desk(access), shard);
        }
    }

    private record Desk(Access access) implements Env, Saveable {
        @Override
        public EnvSpec spec() {
            return EnvSpec.of(ObservationSpace.vector(1), ActionSpace.discrete(2))
                    .withTimeLimit(4);
        }

        @Override
        public void reset(Episode episode) {}

        @Override
        public void step(Action action, Step step) {
            if (access.fault() == Fault.STEP) throw new IllegalStateException("lost", new IOException("at " + access));
            if (access.fault() == Fault.DROP && action.discrete() == 0) step.drop("no answer from " + access);
            step.reward(access.fault() == Fault.NAN ? Float.NaN : action.discrete());
        }

        @Override
        public void observe(Observation out) {
            out.put(1f);
        }

        @Override
        public void save(DataOutput out) {}

        @Override
        public void load(DataInput in) {}
    }

    private Invocation train(Object... more) {
        return canter("train", SMALL, Invocation.words(more), "--run-dir", run);
    }

    private List<String> filesWithSecrets() throws IOException {
        try (Stream<Path> all = Files.walk(run)) {
            return all.filter(Files::isRegularFile)
                    .filter(file -> textOf(file).contains("made-up"))
                    .map(file -> run.relativize(file).toString())
                    .toList();
        }
    }

    private static String textOf(Path file) {
        try {
            return Files.readString(file, StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    @Test
    void aRunFolderHoldsNoSecretAndWorksWhenTheyAreGivenAgain() throws IOException {
        assertThat(train(SECRETS).succeeds().err())
                .contains("give these again: env.api_token, env.database, env.desk")
                .doesNotContain("made-up");

        canter("eval", run).isRefused("env.api_token=VALUE", "env.database=VALUE", "env.desk=VALUE");
        train("num_updates=3").isRefused("env.api_token is a secret");
        canter("eval", run, SECRETS, "--episodes", 1).succeeds();
        canter("export", run, "-o", run.resolve("policy.onnx")).succeeds();
        List<String> rotated = SECRETS.stream().map(secret -> secret + "b").toList();
        assertThat(canter("train", run.resolve("config.yaml"), rotated, "num_updates=3", "--run-dir", run)
                        .succeeds()
                        .err())
                .contains("Resuming")
                .doesNotContain("Changed env", "Warning: the run's earlier");

        assertThat(filesWithSecrets()).isEmpty();
        assertThat(run.resolve("config.yaml")).content().contains("user=rl&password=<secret>", "max_tokens: 512");
        assertThat(canter("config", SMALL, SECRETS).succeeds().out()).doesNotContain("made-up");
    }

    @Test
    void aResultEvaluatesWithTheSecretsOfItsTraining() {
        Settings settings = Settings.empty().withOverrides(SMALL).withOverrides(SECRETS);

        assertThat(Training.of(settings)
                        .runFolder(run)
                        .quiet()
                        .run()
                        .evaluate(2)
                        .episodes())
                .hasSize(2);
    }

    @Test
    void whatASimulatorThrowsLosesItsSecrets() throws IOException {
        for (String fault : List.of("build", "step")) {
            Settings settings = Settings.empty().withOverrides(Invocation.words(SMALL, SECRETS, "env.fault=" + fault));
            var trace = new StringWriter();

            catchThrowable(() -> Training.of(settings)
                            .runFolder(run.resolve(fault))
                            .quiet()
                            .run())
                    .printStackTrace(new PrintWriter(trace));

            assertThat(trace.toString()).contains("apiToken=<secret>", "db.invalid", "SecretsTest.java");
            assertThat(trace.toString()).doesNotContain("made-up");
        }
        assertThat(filesWithSecrets()).isEmpty();
    }

    @Test
    void theReasonForADroppedStepLosesItsSecrets() throws IOException {
        assertThat(train(SECRETS, "env.fault=drop", "env.on_error=reset")
                        .succeeds()
                        .err())
                .contains("no answer from")
                .doesNotContain("made-up");
        assertThat(filesWithSecrets()).isEmpty();
    }

    @Test
    void theFindingsOfACheckLoseTheirSecrets() {
        Invocation check = canter("check", MARKET, SECRETS, "secret_keys=env.desk", "env.fault=build", "--json");

        assertThat(check.out() + check.err()).contains("apiToken=<secret>").doesNotContain("made-up");
    }

    @Test
    void aMisplacedArgumentIsNotRepeatedWithItsSecret() {
        Invocation export = canter("export", run, "env.api_token=made-up-6104");

        assertThat(export.err()).contains("env.api_token=<secret>").doesNotContain("made-up");
    }

    @Test
    void aDumpHoldsNoSecretAndReplaysWhenTheyAreGivenAgain() {
        train(SECRETS, "env.fault=nan", "env.nan_guard.enabled=true");
        Path dump = run.resolve("nan_dumps/nan_dump_latest.npz");

        assertThat(NanDump.read(dump).origin().toString())
                .contains("max_tokens=512")
                .doesNotContain("made-up");
        assertThat(canter("replay", dump, "--simulate").err()).contains("env.desk=VALUE");
        assertThat(canter("replay", dump, SECRETS, "--simulate").succeeds().out())
                .contains("Reproduced");
    }

    @Test
    void aRunThatHoldsSecretsResumesWithThemAndWritesNoMore() throws IOException {
        train(SECRETS, "num_checkpoints=1").succeeds();
        // As format 1 stored them.
        String settings = Files.readString(run.resolve("config.yaml"))
                .replace("api_token: \"<secret>\"", "api_token: made-up-6101")
                .replace("password=<secret>", "password=made-up-6102")
                .replace("desk: \"<secret>\"", "desk: north")
                .replaceFirst("secret_keys.*\n", "");
        Files.writeString(run.resolve("config.yaml"), settings);
        Path latest = run.resolve("checkpoints/latest.safetensors");
        Checkpoint state = CheckpointFile.read(latest);
        state.put("settings", settings);
        Files.delete(latest);
        CheckpointFile.write(state, latest);

        canter("eval", run, "--episodes", 1).succeeds();
        canter("report", run, "-o", run.resolve("page.html")).succeeds();
        assertThat(filesWithSecrets()).containsExactlyInAnyOrder("config.yaml", "checkpoints/latest.safetensors");
        assertThat(canter("train", MARKET, "num_updates=3", "--run-dir", run)
                        .succeeds()
                        .err())
                .contains("earlier checkpoints hold secrets");
        assertThat(filesWithSecrets()).isEmpty();
    }

    @Test
    @Tag("slow")
    void workerProcessesGetTheSecretsAndTheirLogsAndDumpsDoNot() throws IOException {
        List<String> workers =
                List.of("env.isolation=process", "env.workers=1", "env.worker_java_options=-Dpassword=made-up-6105");
        train(SECRETS, workers, "env.fault=print").succeeds();

        assertThat(run.resolve("workers/worker-0.log")).content().contains("opening Access[apiToken=<secret>");
        train(SECRETS, "num_updates=3").isRefused("env.worker_java_options=VALUE");
        canter("eval", run, SECRETS, "env.isolation=thread", "--episodes", 1).succeeds();

        train(SECRETS, workers, "num_updates=3", "env.fault=nan", "env.nan_guard.enabled=true");
        assertThat(NanDump.read(run.resolve("nan_dumps/nan_dump_latest.npz"))
                        .origin()
                        .settings())
                .containsEntry("env.desk", "<secret>");
        assertThat(filesWithSecrets()).isEmpty();
    }
}
