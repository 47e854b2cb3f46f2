package dev.canter.apps;

import static dev.canter.apps.Invocation.canter;
import static dev.canter.apps.TestRuns.TINY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.env.EnvFactory;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadInputTest {
    @TempDir
    private Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rl.ppo.lrr=1                      | Did you mean rl.ppo.lr?
            threads=many                      | threads = many, but it must be a whole number
            rl.ppo.lr=0,001                   | rl.ppo.lr
            rl.ppo.lr                         | write key=value
            num_updates=5 total_num_steps=100 | exclude each other
            rl.ppo.num_mini_batch=1e5         | rl.ppo.num_mini_batch
            env.id=CartPole-v2                | Did you mean CartPole-v1?
            eval.best_metric=success          | eval.best_metric
            policy.hidden=[1e9,1e9]           | policy.hidden
            --classpath nowhere.jar           | nowhere.jar, which does not exist
            --quick                           | Unknown option: '--quick'
            """)
    void badSettingsAreNamedAndChangeNothing(String arguments, String message) throws IOException {
        List<String> bad = List.of(arguments.split(" "));
        Path run = finishedRun();
        Map<Path, ByteBuffer> before = TestRuns.contents(folder);

        canter("train", "cartpole", bad, "--run-dir", folder.resolve("new")).isRefused(message);
        canter("train", "cartpole", bad, "--run-dir", run).isRefused(message);
        canter("config", "cartpole", bad).isRefused(message);

        assertThat(folder.resolve("new")).doesNotExist();
        assertThat(TestRuns.contents(folder)).isEqualTo(before);
    }

    @Test
    void runsThatCannotFitInMemoryAreRefusedWithTheFigures() {
        String hidden = "policy.hidden=" + Collections.nCopies(8, 32_768);

        canter("train", "cartpole", hidden, "--run-dir", folder).isRefused("GB", "policy.hidden", "-Xmx");
        canter("train", "cartpole", "num_environments=1e9", "--run-dir", folder).isRefused("num_environments");

        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void oversizedAndOvernestedFilesAreRefusedWithTheLimits() throws IOException {
        Path large = Files.writeString(folder.resolve("large.yaml"), "#".repeat(5_000_000));
        Path deep = Files.writeString(folder.resolve("deep.yaml"), "a: " + "[".repeat(100));

        canter("train", large).isRefused("large.yaml", "5000000", "4 MB");
        canter("train", deep).isRefused("deep.yaml", "64");
    }

    @Test
    void damagedCheckpointsAreNamedAndLeftAsTheyAre() throws IOException {
        Path run = finishedRun();
        for (Path file : TestRuns.contents(run.resolve("checkpoints")).keySet()) {
            byte[] bytes = Files.readAllBytes(file);
            Files.write(file, Arrays.copyOf(bytes, bytes.length / 2));
        }
        Map<Path, ByteBuffer> before = TestRuns.contents(run);

        canter("eval", TestRuns.latest(run)).isRefused("latest.safetensors", "another checkpoint");
        canter("train", "cartpole", "--run-dir", run).isRefused("latest.safetensors");

        assertThat(TestRuns.contents(run)).isEqualTo(before);
    }

    @Test
    void aFolderThatCannotBeMadeIsNamed() throws IOException {
        Path run = Files.createFile(folder.resolve("file")).resolve("run");

        canter("train", TINY, "--run-dir", run).isRefused("cannot write to " + run, "choose a folder");
        canter("train", TINY, "--run-dir", "").isRefused("--run-dir is empty");
    }

    @Test
    void aRunInPlaceOfSettingsGetsTheCommandThatResumesIt() {
        Path run = finishedRun();

        canter("train", run).isRefused("canter train " + ShellWords.quote(run.resolve("config.yaml")) + " --run-dir ");
    }

    @Test
    void aServiceWithoutItsClassIsNamed() throws IOException {
        Path services = Files.createDirectories(folder.resolve("META-INF/services"));
        Files.writeString(services.resolve(EnvFactory.class.getName()), "lost.Factory");

        canter("list", "--classpath", folder).isRefused("lost.Factory", "META-INF/services");
    }

    @Test
    void mistakenCommandsSayWhatIsExpected() {
        canter().isRefused("train");
        canter("trian").isRefused("canter train");
        canter("train").isRefused("<preset | file.yaml>");
        canter("train", "").isRefused("The presets are");
        canter("train", "cartpol").isRefused("Did you mean cartpole?");
        canter("eval", folder).isRefused(folder.toString());
        canter("status", folder).isRefused("no run has started in " + folder);
        canter("bench", "cartpole", "--ranks", 0).isRefused("--ranks = 0", "at least 1");
        canter("train", "cartpole", "--ranks", 1000).isRefused("from 1 to 256", "mpirun");
        canter("bench", "nothing").isRefused("Known: ", "cartpole");
        canter("bench", "cartpole", "--seconds", 0).isRefused("--seconds");
        canter("bench", TINY, "num_updates=1").isRefused("the run ended before the measurement");
    }

    private Path finishedRun() {
        Path run = folder.resolve("run");
        canter("train", TINY, "num_updates=1", "--run-dir", run).succeeds();
        return run;
    }
}
