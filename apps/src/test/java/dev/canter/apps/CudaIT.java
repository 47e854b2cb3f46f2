package dev.canter.apps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the commands do with and without a CUDA device. The computing is tested in {@code canter-gpu}. */
@Tag("slow")
class CudaIT {
    /** A driver that has two devices, and can only list them. */
    private static final String DRIVER = """
            int cuInit(unsigned flags) { return 0; }
            int cuDriverGetVersion(int* version) { *version = 13000; return 0; }
            int cuDeviceGetCount(int* count) { *count = 2; return 0; }
            int cuDeviceGet(int* device, int number) { *device = number; return 0; }
            """;

    private static final Map<String, String> NO_DEVICE = Map.of("CUDA_VISIBLE_DEVICES", "");

    @RegisterExtension
    private final Processes processes = new Processes();

    @TempDir
    private Path folder;

    @Test
    void withoutADeviceTrainingIsRefusedAndAHabitatExperimentTakesTheCpu() throws Exception {
        Path run = folder.resolve("run");

        assertThat(processes
                        .withVariables(NO_DEVICE, "train", "cartpole", "device=cuda", "--run-dir", run)
                        .endsWith(2))
                .contains("device = cuda, but NVIDIA's driver", "device=cpu");
        assertThat(run).doesNotExist();
        assertThat(processes
                        .withVariables(NO_DEVICE, experiment(), "habitat_baselines.torch_gpu_id=1")
                        .endsWith(0))
                .contains("\ndevice: cpu\n", "there is no CUDA device");
    }

    @ParameterizedTest
    @CsvSource({"seed=1, cuda", "habitat_baselines.torch_gpu_id=1, cuda:1", "device=cpu, cpu"})
    void withADeviceAHabitatExperimentTakesIt(String override, String device) throws Exception {
        assumeTrue(Files.isExecutable(Path.of("/usr/bin/gcc")), "gcc is not installed");
        Path source = Files.writeString(folder.resolve("driver.c"), DRIVER);
        processes
                .start(new ProcessBuilder(
                        Invocation.words("gcc", "-shared", "-fPIC", "-o", folder.resolve("libcuda.so.1"), source)))
                .endsWith(0);

        assertThat(processes
                        .withVariables(Map.of("CANTER_CUDA_LIBRARIES", folder), experiment(), override)
                        .endsWith(0))
                .containsPattern("\ndevice: \"?" + device + "\"?\n");
    }

    private List<String> experiment() throws IOException {
        String yaml = """
                # @package _global_
                defaults:
                  - /benchmark/nav/pointnav: pointnav_houses
                  - /habitat_baselines: habitat_baselines_rl_config_base
                """;
        return Invocation.words("config", Files.writeString(folder.resolve("experiment.yaml"), yaml));
    }
}
