package dev.canter.apps;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ModulePathIT {
    private static final String EXPORT = "java.base/jdk.internal.misc=org.agrona";

    @RegisterExtension
    private final Processes processes = new Processes();

    @TempDir
    private Path folder;

    @Test
    @Tag("slow")
    void theLauncherTrainsAndScoresAUsersClassFromAnotherFolder() throws Exception {
        String source = "../examples/battery/src/main/java/example/Battery.java";
        String classes = folder.resolve("my classes").toString();
        ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
        assertThat(javac.run(System.out, System.err, "-cp", Processes.MODULE_PATH, "-d", classes, source))
                .isZero();
        List<String> settings = List.of("env.id=example.Battery", "total_num_steps=32", "rl.ppo.num_steps=2");

        String output = processes
                .launcher(folder, "train", settings, "--classpath", "my classes", "--run-dir", "my run")
                .endsWith(0);

        assertThat(output).contains("canter eval 'my run' --classpath 'my classes'");
        Path run = folder.resolve("my run");
        Invocation.canter("eval", run).isRefused("example.Battery", "--classpath");
        assertThat(Invocation.canter("eval", run, "-cp", classes, "--json")
                        .json()
                        .get("step")
                        .asInt())
                .isEqualTo(32);
    }

    @Test
    void theDoctorFindsAllWell() throws Exception {
        assertThat(processes.canter("doctor").endsWith(0)).contains("Kernels", "all is well");
    }

    @Test
    void aMissingExportIsNamedBeforeAnyWork() throws Exception {
        String output = processes
                .withOptions(List.of(), "train", TestRuns.TINY, "--run-dir", folder)
                .endsWith(2);

        assertThat(output).contains("--add-exports " + EXPORT).hasLineCount(1);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    @Tag("slow")
    void withoutTheVectorModuleARunTrainsAndSaysSoOnce() throws Exception {
        String remedy = "--add-modules jdk.incubator.vector";

        String output = processes
                .withOptions(
                        List.of("--add-exports", EXPORT),
                        "train",
                        TestRuns.TINY,
                        "total_num_steps=96",
                        "--run-dir",
                        folder)
                .endsWith(0);

        assertThat(output).containsOnlyOnce(remedy);
        assertThat(folder.resolve("train.log")).content().containsOnlyOnce(remedy);
        assertThat(TestRuns.metrics(folder)).hasSize(3);
    }

    @Test
    @Tag("slow")
    void oneRankOverridesWhatALauncherSaysAndAnotherCountIsRefused() throws Exception {
        Map<String, ?> launched = Map.of(
                "OMPI_COMM_WORLD_SIZE",
                4,
                "OMPI_COMM_WORLD_RANK",
                0,
                "PMIX_NAMESPACE",
                "job",
                "OMPI_COMM_WORLD_LOCAL_SIZE",
                4);
        List<String> train = Invocation.words("train", TestRuns.TINY, "num_updates=1", "--run-dir", folder);

        assertThat(processes.withVariables(launched, train, "--ranks", 2).endsWith(2))
                .contains("already one of 4");
        assertThat(processes.withVariables(launched, train, "--ranks", 1).endsWith(0))
                .doesNotContain("Ranks:");
    }

    @Test
    @Tag("slow")
    void theLauncherSharesTheHeapAmongRanks() throws Exception {
        String output = processes
                .launcher(folder, "-J-XX:MaxRAM=4g", "train", TestRuns.TINY, "num_updates=1", "--ranks", 2)
                .endsWith(0);

        assertThat(output).containsPattern("Heap: up to 15\\d\\d MB, or 30\\d\\d MB for this machine's ranks");
    }
}
