package dev.canter.apps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.canter.apps.Processes.Child;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SetupIT {
    @RegisterExtension
    private final Processes processes = new Processes();

    @TempDir
    private Path cache;

    @TempDir
    private Path programs;

    @Test
    void onlyMujocoAndCudaCanBeSetUp() {
        Invocation.canter("setup", "bullet").isRefused("bullet", "Known: cuda, mujoco");
    }

    @Test
    void withoutAnInstallerItSaysWhatToInstall() throws Exception {
        assertThat(setUp(programs).endsWith(2)).contains("micromamba, mamba or conda", "MUJOCO_LIBRARY");
        assertThat(cache).isEmptyDirectory();
    }

    @Test
    void aFailedFetchShowsTheInstallersWordsAndLeavesNothing() throws Exception {
        installer("echo the channel is unreachable; exit 1");

        assertThat(setUp(programs).endsWith(1))
                .contains("could not fetch libmujoco=3.12.0", "the channel is unreachable")
                .doesNotContain("\tat ");
        assertThat(cached()).containsExactly("mujoco-3.12.lock");
    }

    @Test
    @Tag("slow")
    void anInterruptedSetupIsFinishedByTwoAtOnceAndThenNeedsNoInstaller() throws Exception {
        String path = System.getenv("PATH");
        assumeTrue(
                Stream.of(path.split(File.pathSeparator, -1))
                        .flatMap(
                                bin -> Stream.of("micromamba", "mamba", "conda").map(name -> Path.of(bin, name)))
                        .anyMatch(Files::isExecutable),
                "none of micromamba, mamba and conda is installed");
        installer("exec /bin/sleep 400");
        Child interrupted = setUp(programs);
        while (interrupted
                .process()
                .children()
                .noneMatch(child -> child.info().command().orElse("").endsWith("sleep"))) {
            assertThat(interrupted.process().isAlive()).isTrue();
            Thread.sleep(20);
        }
        ProcessHandle installer = interrupted.process().children().findFirst().orElseThrow();
        interrupted.signal("TERM").endsWith(143);
        installer.onExit().join();
        assertThat(cached()).doesNotContain("mujoco-3.12");

        Child first = setUp(path);
        Child second = setUp(path);

        assertThat(first.endsWith(0) + second.endsWith(0)).containsOnlyOnce("fetching");
        assertThat(cached()).containsExactly("mujoco-3.12", "mujoco-3.12.lock");
        assertThat(cache.resolve("canter/mujoco-3.12/models/hopper.xml")).exists();
        assertThat(setUp(programs).endsWith(0)).contains("is ready: " + cache).doesNotContain("fetching");
    }

    @Test
    @Tag("slow")
    void cudasLibrariesAreFetchedOneByOneIfThoseOfTheMachineAreUnfit(@TempDir Path unfit) throws Exception {
        // Empty files in the folder that is searched first hide whatever this machine has.
        String files = "libnvrtc.so.12 libnvrtc-builtins.so.12.0 libcublas.so.12 libcublasLt.so.12";
        String ofCudnn = "libcudnn.so.9 libcudnn_graph.so.9 libcudnn_ops.so.9 libcudnn_cnn.so.9 libcudnn_heuristic.so.9"
                + " libcudnn_engines_precompiled.so.9";
        for (String file : (files + " " + files.replace("12", "13") + " " + ofCudnn).split(" ", -1)) {
            Files.writeString(unfit.resolve(file), "");
        }
        Map<String, Object> variables = Map.of(
                "XDG_CACHE_HOME",
                cache,
                "PATH",
                programs,
                "MAMBA_EXE",
                "",
                "CONDA_EXE",
                "",
                "CANTER_CUDA_LIBRARIES",
                unfit,
                "CUDA_VISIBLE_DEVICES",
                "");

        assertThat(processes.withVariables(variables, "setup", "cuda").endsWith(2))
                .contains("NVRTC is fetched with micromamba, mamba or conda", "CANTER_CUDA_LIBRARIES");

        installer(
                "/bin/mkdir \"$4\"; /bin/cp -r " + unfit + " \"$4/lib\"; echo \"$8 $9\" >> " + cache.resolve("asked"));
        assertThat(processes.withVariables(variables, "setup", "cuda").endsWith(0))
                .contains("Installed NVRTC", "Installed cuBLAS", "cuda-12/cudnn/lib/libcudnn.so.9");
        assertThat(cache.resolve("asked")).hasContent("""
                cuda-nvrtc=12 cuda-version=12
                libcublas=12 cuda-version=12
                libcudnn=9.10 cuda-version=12
                """);

        assertThat(processes.withVariables(variables, "setup", "cuda").endsWith(2))
                .contains("damaged, or hidden by one in CANTER_CUDA_LIBRARIES");
    }

    private Child setUp(Object path) throws IOException {
        return processes.withVariables(
                Map.of("XDG_CACHE_HOME", cache, "PATH", path, "MAMBA_EXE", "", "CONDA_EXE", "", "MUJOCO_LIBRARY", ""),
                "setup",
                "mujoco");
    }

    private void installer(String script) throws IOException {
        Path file = Files.writeString(programs.resolve("micromamba"), "#!/bin/sh\n" + script + "\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
    }

    private List<String> cached() throws IOException {
        try (Stream<Path> files = Files.list(cache.resolve("canter"))) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.startsWith("mujoco"))
                    .sorted()
                    .toList();
        }
    }
}
