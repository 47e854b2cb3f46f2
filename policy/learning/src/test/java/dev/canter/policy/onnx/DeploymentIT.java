package dev.canter.policy.onnx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.policy.TestSpaces;
import dev.canter.policy.checkpoint.CheckpointFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class DeploymentIT {
    @TempDir
    private Path folder;

    @Test
    void aPolicyActsWithoutTheOptionalLibrariesWhichAreNamedWhenNeeded() throws Exception {
        List<String> lines = run(java("all", "protobuf-java", "onnxruntime"));

        assertThat(lines.get(0)).isEqualTo("acted; obstacles []");
        assertThat(lines.get(1)).contains("com.google.protobuf:protobuf-java:");
        assertThat(lines.get(2)).contains("com.microsoft.onnxruntime:onnxruntime:");
    }

    @Test
    void exportingNeedsNoRuntime() throws Exception {
        assertThat(run(java("all", "onnxruntime"))).contains("exported").doesNotContain("opened");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void manyPoliciesAndCallsLeakNothingAndLeaveNoFiles() throws Exception {
        ProcessBuilder soak = java("soak");
        // A heap of fixed size and one compiler thread, so that the JVM's own needs stay flat.
        soak.command()
                .addAll(
                        1,
                        List.of(
                                "-Xms32m",
                                "-Xmx32m",
                                "-XX:+AlwaysPreTouch",
                                "-XX:+UseSerialGC",
                                "-XX:CICompilerCount=1",
                                "-XX:TieredStopAtLevel=1"));

        List<Long> growth = run(soak).stream().map(Long::valueOf).toList();

        assertThat(growth.get(0)).as("kB of memory").isLessThan(12_000);
        assertThat(growth.get(1)).as("threads").isLessThan(3);
        assertThat(growth.get(2)).as("open files").isLessThan(3);
        try (Stream<Path> left = Files.walk(folder.resolve("tmp"))) {
            assertThat(left.filter(Files::isRegularFile)).isEmpty();
        }
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void telemetryIsSwitchedOffForNativeCode() throws Exception {
        ProcessBuilder java = java("telemetry", "onnxruntime");
        java.environment().remove("ORT_DISABLE_TELEMETRY");

        assertThat(run(java)).containsExactly("1");
    }

    private ProcessBuilder java(String task, String... missingJars) throws IOException {
        Path checkpoint = folder.resolve("policy.safetensors");
        CheckpointFile.write(ExportFixture.of(TestSpaces.GAUSSIAN.spec).checkpoint(), checkpoint);
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> Stream.of(missingJars).noneMatch(new File(entry).getName()::startsWith))
                .collect(Collectors.joining(File.pathSeparator));
        return new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Djava.io.tmpdir=" + Files.createDirectory(folder.resolve("tmp")),
                "-cp",
                classPath,
                Deployment.class.getName(),
                task,
                checkpoint.toString());
    }

    private List<String> run(ProcessBuilder java) throws IOException, InterruptedException {
        Path errors = folder.resolve("errors");
        Process process = java.redirectError(errors.toFile()).start();
        List<String> lines = process.inputReader().lines().toList();
        assertThat(process.waitFor()).as(Files.readString(errors)).isZero();
        return lines;
    }
}
