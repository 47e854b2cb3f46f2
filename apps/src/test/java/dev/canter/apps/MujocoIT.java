package dev.canter.apps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.backends.mujoco.setup.MujocoSetup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class MujocoIT {
    private static final List<String> HOPPER = List.of(
            "hopper",
            "num_environments=5",
            "rl.ppo.num_steps=16",
            "rl.ppo.ppo_epoch=1",
            "rl.ppo.use_linear_lr_decay=false");

    @RegisterExtension
    private final Processes processes = new Processes();

    @TempDir
    private Path folder;

    @Test
    void aHopperRunResumesBitForBitWithOtherThreads() throws IOException {
        Simulators.assumeMujoco();
        Path whole = train("whole", "num_updates=6", "threads=1");

        train("parts", "num_updates=2", "threads=3");
        Path parts = train("parts", "num_updates=6", "threads=2", "env.sim_threads=2");

        assertThat(TestRuns.policy(parts)).isEqualTo(TestRuns.policy(whole));
        assertThat(TestRuns.metrics(whole).getLast().toString()).contains("reward_forward", "reward_survive");
        assertThat(whole.resolve("manifest.json")).content().contains("task_version", "Hopper-v5", "3.12.0");
    }

    @Test
    void workerProcessesGiveTheBitsOfThreads() throws Exception {
        Simulators.assumeMujoco();
        Path run = folder.resolve("processes");

        String output = processes
                .canter("train", HOPPER, "num_updates=3", "env.isolation=process", "env.workers=2", "--run-dir", run)
                .endsWith(0);

        assertThat(output).doesNotContain("restricted method");
        assertThat(TestRuns.policy(run)).isEqualTo(TestRuns.policy(train("threads", "num_updates=3")));
    }

    @Test
    void onnxRuntimeAndMujocoShareAProcess() throws Exception {
        Simulators.assumeMujoco();
        Path run = train("run", "num_updates=1");

        assertThat(processes
                        .canter("eval", run, "--engine", "onnx", "--episodes", 2, "--json")
                        .endsWith(0))
                .contains("\"episodes\":2", "reward_forward");
    }

    @Test
    void anEngineErrorIsReportedAndCanBeTrainedThrough() throws IOException {
        Simulators.assumeMujoco();
        String hopper = Files.readString(MujocoSetup.inCache().models().resolve("hopper.xml"));
        Path model = Files.writeString(
                folder.resolve("cramped.xml"), hopper.replace("<option", "<size memory=\"4K\"/><option"));
        List<Object> cramped = List.of("env.model=" + model, "num_updates=3");

        Invocation stopped = Invocation.canter("train", HOPPER, cramped, "--run-dir", folder.resolve("stopped"));
        assertThat(stopped.status()).as(stopped.err()).isEqualTo(1);
        assertThat(stopped.err()).contains("MuJoCo: ", "<size>", "env.on_error=reset");

        TestRuns.assertSavedAtItsLastUpdate(train("dropped", cramped, "env.on_error=reset"));
    }

    @Test
    void aBrokenModelIsBadInput() throws IOException {
        Simulators.assumeMujoco();
        Path model = Files.writeString(folder.resolve("broken.xml"), "<mujoco><option gravity='up'/></mujoco>");

        Invocation.canter("train", "hopper", "env.model=" + model, "--run-dir", folder.resolve("run"))
                .isRefused("broken.xml", "gravity", "line 1");
    }

    @Test
    void withoutTheLibraryATaskSaysHowToGetIt() throws Exception {
        var nothingInstalled = Map.of("XDG_CACHE_HOME", folder, "MUJOCO_LIBRARY", "");

        assertThat(processes
                        .withVariables(nothingInstalled, "train", "hopper", "--run-dir", folder.resolve("run"))
                        .endsWith(2))
                .contains("MuJoCo is not installed", "canter setup mujoco")
                .doesNotContain("\tat ");
        assertThat(folder).isEmptyDirectory();
    }

    private Path train(String name, Object... settings) {
        Path run = folder.resolve(name);
        Invocation.canter("train", HOPPER, Invocation.words(settings), "--run-dir", run)
                .succeeds();
        return run;
    }
}
