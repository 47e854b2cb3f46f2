package dev.canter.policy.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(300)
class KernelChoiceIT {
    private static final String VECTORS = "--add-modules=jdk.incubator.vector";

    @ParameterizedTest
    @CsvSource({
        "-Xshare:auto, start Java with --add-modules jdk.incubator.vector",
        VECTORS + " -XX:TieredStopAtLevel=1, the optimising compiler is off",
        VECTORS + " -XX:-UseFMA, fused multiply-add is not available",
        VECTORS + " -Dcanter.kernels=scalar, -Dcanter.kernels=scalar is set"
    })
    void theScalarKernelsTakeOverAndSayWhy(String options, String reason) throws Exception {
        assertThat(probe(options, "tanh", 0).getProperty("kernels"))
                .startsWith("scalar")
                .contains(reason);
    }

    @Test
    void underTheLaunchersOptionsMatricesStartAtACacheLine() throws Exception {
        Properties offsets = run("@../scripts/jvm.options", AlignmentProbe.class);

        for (String kind : List.of("row", "packed", "weights", "transposed", "gradient")) {
            assertThat(offsets).containsEntry(kind, "0");
        }
    }

    @Test
    @Tag("slow")
    void theScalarKernelsAllocateNothingForASample() throws Exception {
        assertLean(probe("-Xshare:auto", "tanh", 5));
    }

    @ParameterizedTest
    @ValueSource(strings = {"tanh", "elu"})
    @Tag("slow")
    void vectorKernelsGiveTheSameBitsColdAndWarmAtAnyWidthAndAllocateNothingForASample(String activation)
            throws Exception {
        assumeTrue(Kernels.best() instanceof VectorKernels, "this processor has no vector kernels");
        Properties widest = probe(VECTORS, activation, 1000);
        assertThat(widest.getProperty("kernels")).startsWith("vector");
        assertLean(widest);
        if (KernelChoice.isX86()) {
            Properties narrow = probe(VECTORS + " -XX:UseAVX=2", activation, 1000);
            assertThat(narrow.getProperty("kernels")).contains("256 bits");
            assertThat(narrow.getProperty("cold")).isEqualTo(widest.getProperty("cold"));
            assertLean(narrow);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"gru", "lstm"})
    @Tag("slow")
    void aMemoryGivesTheSameBitsColdAndWarmAndAllocatesNothingForASample(String cell) throws Exception {
        assumeTrue(Kernels.best() instanceof VectorKernels, "this processor has no vector kernels");

        assertLean(probe(VECTORS + " -Dmemory=" + cell, "tanh", 1000));
    }

    @Test
    @Tag("slow")
    void imageLayersGiveTheSameBitsColdAndWarmAtAnyWidthAndAllocateNothing() throws Exception {
        assumeTrue(Kernels.best() instanceof VectorKernels, "this processor has no vector kernels");
        Properties widest = run(VECTORS, ImageProbe.class, "20000");
        assertThat(widest).containsEntry("allocated", "0").containsEntry("warm", widest.getProperty("cold"));
        if (KernelChoice.isX86()) {
            Properties narrow = run(VECTORS + " -XX:UseAVX=2", ImageProbe.class, "1");
            assertThat(narrow).containsEntry("cold", widest.getProperty("cold"));
        }
    }

    /** An object takes 16 bytes or more, so 4 for each sample leave room only for an update's report. */
    private static void assertLean(Properties found) {
        assertThat(Long.parseLong(found.getProperty("allocated"))).isLessThan(4 * KernelProbe.SAMPLES);
        assertThat(found.getProperty("warm")).isEqualTo(found.getProperty("cold"));
    }

    private static Properties probe(String options, String activation, int rounds) throws Exception {
        return run(options, KernelProbe.class, activation, Integer.toString(rounds));
    }

    private static Properties run(String options, Class<?> probe, String... arguments) throws Exception {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(options.split(" ")));
        command.addAll(List.of("-XX:+UseSerialGC", "-cp", System.getProperty("java.class.path")));
        command.add(probe.getName());
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        try {
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            assertThat(process.waitFor()).as(output).isZero();
            Properties found = new Properties();
            found.load(new StringReader(output));
            return found;
        } finally {
            process.destroyForcibly();
        }
    }
}
