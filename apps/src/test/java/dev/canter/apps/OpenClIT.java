package dev.canter.apps;

import static dev.canter.apps.Invocation.canter;
import static dev.canter.apps.TestRuns.TINY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.canter.policy.compute.DeviceProvider;
import dev.canter.trainer.Training;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole runs on the first OpenCL device, which in CI is PoCL. */
@Tag("slow")
class OpenClIT {
    private static final String OPENCL = "device=opencl";
    private static final List<String> REMEMBERING = List.of(
            "cartpole-novel",
            "num_environments=4",
            "rl.ppo.num_steps=16",
            "rl.ppo.ppo_epoch=1",
            "rl.ppo.num_mini_batch=2");

    @RegisterExtension
    private final Processes processes = new Processes();

    @TempDir
    private Path folder;

    private Path run;

    @BeforeEach
    void requireOpenCl() {
        String device = DeviceProvider.registry()
                .get("device", "opencl")
                .describeDevices()
                .getFirst();
        assumeTrue(device.startsWith("opencl:0"), device);
        run = folder.resolve("run");
    }

    @Test
    void cartpoleIsSolvedAndScoresAlikeOnBothDevices() throws IOException {
        Invocation train = canter("train", "cartpole", OPENCL, "--run-dir", run).succeeds();
        Invocation onDevice = canter("eval", run, OPENCL, "--episodes", 8, "--json");
        Invocation onCpu = canter("eval", run, "--episodes", 8, "--json");

        assertThat(train.err()).contains("kernels: opencl:0 (", "Device memory: about", "a trial minibatch is within");
        assertThat(TestRuns.metrics(run).getLast().get("device/launches").asDouble())
                .isPositive();
        assertThat(onDevice.err()).contains("Acting on opencl:0");
        assertThat(onCpu.err()).doesNotContain("opencl");
        assertThat(onDevice.json().get("reward").asDouble()).isGreaterThanOrEqualTo(475);
        assertThat(onDevice.json().get("reward")).isEqualTo(onCpu.json().get("reward"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pendulum rl.ppo.num_steps=250 num_environments=2 rl.ppo.ppo_epoch=2 rl.ppo.num_mini_batch=3",
                "pointnav-depth num_environments=4 rl.ppo.num_steps=16 rl.ppo.num_mini_batch=2 env.dataset.houses=2",
                "env.id=synthetic env.observation=[48,48,1] policy.encoder=resnet18 policy.shared=true"
                        + " policy.encoder_size=8 num_environments=2 rl.ppo.num_steps=2 rl.ppo.num_mini_batch=1"
                        + " rl.ppo.ppo_epoch=1"
            })
    void theFirstUpdatesHaveTheCpusLosses(String settings) throws IOException {
        Path onCpu = folder.resolve("cpu");
        List<String> given = List.of(settings.split(" "));
        canter("train", given, "num_updates=3", OPENCL, "--run-dir", run).succeeds();
        canter("train", given, "num_updates=3", "--run-dir", onCpu).succeeds();

        assertSameLosses(run, onCpu);
    }

    @Test
    void aRunMovesFromTheCpuToTheDeviceAndBack() throws IOException {
        Path unmoved = folder.resolve("cpu");
        List<String> settings = Invocation.words(REMEMBERING, "rl.ppo.use_linear_lr_decay=false");
        canter("train", settings, "num_updates=6", "--run-dir", unmoved).succeeds();

        canter("train", settings, "num_updates=2", "--run-dir", run).succeeds();
        Invocation there = canter("train", settings, "num_updates=4", OPENCL, "--run-dir", run)
                .succeeds();
        Invocation back = canter("train", settings, "num_updates=6", "device=cpu", "--run-dir", run)
                .succeeds();

        assertThat(there.err()).contains("Changed device: cpu -> opencl");
        assertThat(back.err()).contains("Changed device: opencl -> cpu");
        assertSameLosses(run, unmoved);
        canter("export", run, "--output", folder.resolve("policy.onnx")).succeeds();
    }

    private static void assertSameLosses(Path found, Path expected) throws IOException {
        assertThat(TestRuns.metrics(found)).zipSatisfy(TestRuns.metrics(expected), (ours, theirs) -> {
            for (String name : List.of("value_loss", "action_loss", "dist_entropy", "grad_norm")) {
                double value = theirs.get("learner/" + name).asDouble();
                assertThat(ours.get("learner/" + name).asDouble())
                        .as(name)
                        .isCloseTo(value, within(1e-3 * Math.max(0.1, Math.abs(value))));
            }
        });
    }

    @Test
    void aRunThatIsKilledAndStoppedEndsWithTheSameBitsOnAnyThreads() throws Exception {
        Path unbroken = folder.resolve("unbroken");
        List<String> settings = Invocation.words(REMEMBERING, OPENCL, "num_updates=150", "checkpoint_interval=5");
        canter("train", settings, "threads=1", "--run-dir", unbroken).succeeds();

        Processes.Child killed = processes.canter("train", settings, "threads=2", "--run-dir", run);
        killed.awaitUpdate(run, 12);
        killed.signal("KILL").endsWith(137);
        // LLVM, which PoCL compiles with, takes these signals unless their handlers are restored.
        for (var signal : Map.of("USR1", 138, "TERM", 143).entrySet()) {
            long saved = Training.status(run).orElseThrow().updates();
            Processes.Child stopped = processes.canter("train", settings, "threads=3", "--run-dir", run);
            stopped.awaitUpdate(run, saved + 2);
            stopped.signal(signal.getKey()).endsWith(signal.getValue());
            TestRuns.assertSavedAtItsLastUpdate(run);
        }
        canter("train", settings, "--run-dir", run).succeeds();

        assertThat(TestRuns.policy(run)).isEqualTo(TestRuns.policy(unbroken));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void verActsAndLearnsOnTheDevice(boolean overlap) throws IOException {
        List<String> ver = List.of("trainer_name=ver", "rl.ver.overlap_rollouts_and_learn=" + overlap);
        canter(
                        "train",
                        REMEMBERING,
                        ver,
                        OPENCL,
                        "num_updates=8",
                        "rl.ppo.lr=0",
                        "eval.interval=4",
                        "eval.episodes=2",
                        "--run-dir",
                        run)
                .succeeds();

        // With unchanged weights, the learner must find the probabilities that the actors stored.
        assertThat(TestRuns.metrics(run)
                        .getFirst()
                        .get("learner/prob_ratio_max")
                        .asDouble())
                .isCloseTo(1, within(1e-5));
        assertThat(TestRuns.metrics(run)).hasSize(8).allSatisfy(line -> {
            assertThat(line.get("learner/prob_ratio_max").asDouble()).isCloseTo(1, within(0.02));
            assertThat(line.get("learner/skipped_steps").asDouble()).isZero();
        });
        assertThat(TestRuns.metrics(run).stream()
                        .mapToDouble(line -> line.get("device/waits").asDouble())
                        .sum())
                .as("acting waits for the device at every step")
                .isGreaterThan(8 * 16);
    }

    @Test
    void twoRanksShareTheDeviceAndHaveTheLossesOfTwoOnTheCpu() throws Exception {
        Path onCpu = folder.resolve("cpu");
        List<String> settings = Invocation.words(REMEMBERING, "num_updates=3", "rl.ddppo.sync_frac=1", "--ranks", 2);
        processes.canter("train", settings, OPENCL, "--run-dir", run).endsWith(0);
        processes.canter("train", settings, "--run-dir", onCpu).endsWith(0);

        assertSameLosses(run, onCpu);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            device=opencl:99 | there is no such device; use opencl:0 (
            device=gpu | cuda for an NVIDIA GPU, or opencl
            device=opencl device_precision=tf32 | set device_precision=auto
            device=opencl policy.hidden=[4000] num_environments=8192 rl.ppo.num_steps=1024 | rl.ppo.num_mini_batch
            """)
    void badInputIsRefusedBeforeAnythingIsWritten(String settings, String remedy) {
        Invocation train = canter("train", "cartpole", List.of(settings.split(" ")), "--run-dir", run);

        assertThat(train.status()).isEqualTo(2);
        assertThat(train.err()).contains(remedy);
        assertThat(run).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"CANTER_OPENCL_LIBRARY, cannot be loaded", "OCL_ICD_VENDORS, OpenCL has no device"})
    void aMissingDriverIsRefusedWithWhatToInstall(String variable, String cause) throws Exception {
        Map<String, Path> nothing = Map.of(variable, Files.createDirectory(folder.resolve("empty")));

        assertThat(processes
                        .withVariables(nothing, "train", TINY, OPENCL, "--run-dir", run)
                        .endsWith(2))
                .contains(cause, "install your GPU's OpenCL driver", "device=cpu");
        assertThat(run).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"adam", "choose_actions"})
    void aFailureOfTheDeviceNamesTheCallAndLeavesTheLastCheckpoint(String kernel) throws Exception {
        Path library = folder.resolve("failing.so");
        List<String> compile = Invocation.words(
                "gcc", "-shared", "-fPIC", "-o", library, "src/test/resources/failing-opencl.c", "-l:libOpenCL.so.1");
        processes.start(new ProcessBuilder(compile)).endsWith(0);
        Path unbroken = folder.resolve("unbroken");
        List<String> settings = Invocation.words(
                REMEMBERING, OPENCL, "threads=1", "rl.ppo.num_steps=4", "num_updates=15", "checkpoint_interval=2");
        canter("train", settings, "--run-dir", unbroken).succeeds();

        String output = processes
                .withVariables(
                        Map.of("CANTER_OPENCL_LIBRARY", library, "FAILING_KERNEL", kernel),
                        "train",
                        settings,
                        "--run-dir",
                        run)
                .endsWith(1);

        assertThat(output).contains("the device failed in clEnqueueNDRangeKernel of " + kernel);
        assertThat(canter("train", settings, "--run-dir", run).succeeds().err()).contains("Resuming from");
        assertThat(TestRuns.policy(run)).isEqualTo(TestRuns.policy(unbroken));
    }

    /** The driver loads the system's C++ library, after which MuJoCo may no longer load. */
    @ParameterizedTest
    @ValueSource(strings = {"thread", "process"})
    void mujocoAndTheDriverShareAProcess(String isolation) throws Exception {
        Simulators.assumeMujoco();
        List<String> video =
                List.of(OPENCL, "eval.episodes=1", "eval.video=true", "eval.video_width=64", "eval.video_height=48");
        List<String> brief = List.of(
                "num_updates=1",
                "num_environments=2",
                "rl.ppo.num_steps=32",
                "rl.ppo.ppo_epoch=1",
                "rl.ppo.num_mini_batch=1");

        processes
                .canter(
                        "train",
                        "hopper",
                        brief,
                        video,
                        "eval.interval=1",
                        "env.isolation=" + isolation,
                        "--run-dir",
                        run)
                .endsWith(0);

        assertThat(processes
                        .canter("eval", run, video, "env.max_episode_steps=5")
                        .endsWith(0))
                .contains("Acting on opencl");
    }

    @Test
    void aBenchmarkCountsWhatAnUpdateAsksOfTheDevice() {
        JsonNode counts = canter(
                        "bench",
                        TINY,
                        OPENCL,
                        "threads=1",
                        "rl.ppo.num_mini_batch=2",
                        "--warm-up",
                        0,
                        "--seconds",
                        0.05,
                        "--json")
                .json()
                .get("device_per_update");

        // Eight steps and the last values, then two minibatches.
        assertThat(counts.get("launches").asDouble()).isBetween(9 * 4 + 2 * 10.0, 9 * 8 + 2 * 25.0);
        assertThat(counts.get("waits").asDouble()).isBetween(9.0, 9 + 4.0);
    }

    @Test
    void divisionByZeroStillThrowsOnceTheDriverIsLoaded() {
        canter("train", TINY, OPENCL, "num_updates=1", "--run-dir", run).succeeds();
        int zero = Integer.parseInt("0");

        assertThatThrownBy(() -> System.out.println(1 / zero)).isInstanceOf(ArithmeticException.class);
    }

    @Test
    void theDoctorListsTheDeviceAndPassesIt() {
        JsonNode verdict = canter("doctor", "--device", "opencl", "--json").json();

        assertThat(canter("doctor").succeeds().out()).containsPattern("opencl:0 \\(.*[MG]B\\); OpenCL");
        assertThat(verdict.get("device").asText()).isEqualTo("opencl");
        assertThat(verdict.get("passed").asInt()).isGreaterThan(40);
        assertThat(verdict.get("failed").asInt()).isZero();
        assertThat(verdict.get("worst_error").asDouble()).isStrictlyBetween(0.0, 1e-4);
    }
}
