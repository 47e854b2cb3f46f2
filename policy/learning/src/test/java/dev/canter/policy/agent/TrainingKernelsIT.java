package dev.canter.policy.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.canter.policy.ProbeJvm;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.kernel.internal.KernelChoice;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Training gives the same bits before and after JIT compilation and at any vector width, and allocates next to nothing.
 */
@Timeout(300)
class TrainingKernelsIT {
    private static final String VECTORS = ProbeJvm.VECTORS;

    @Test
    void underTheLaunchersOptionsMatricesStartAtACacheLine() throws Exception {
        Properties offsets = ProbeJvm.run("@../../scripts/jvm.options", AlignmentProbe.class);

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
        assumeTrue(Kernels.best().description().startsWith("vector"), "this processor has no vector kernels");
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
        assumeTrue(Kernels.best().description().startsWith("vector"), "this processor has no vector kernels");

        assertLean(probe(VECTORS + " -Dmemory=" + cell, "tanh", 1000));
    }

    /** An object takes 16 bytes or more, so 4 for each sample leave room only for an update's report. */
    private static void assertLean(Properties found) {
        assertThat(Long.parseLong(found.getProperty("allocated"))).isLessThan(4 * TrainingProbe.SAMPLES);
        assertThat(found.getProperty("warm")).isEqualTo(found.getProperty("cold"));
    }

    private static Properties probe(String options, String activation, int rounds) throws Exception {
        return ProbeJvm.run(options, TrainingProbe.class, activation, Integer.toString(rounds));
    }
}
