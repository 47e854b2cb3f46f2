package dev.canter.policy.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.canter.policy.ProbeJvm;
import dev.canter.policy.kernel.internal.KernelChoice;
import java.util.Properties;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(300)
class KernelChoiceIT {
    private static final String VECTORS = ProbeJvm.VECTORS;

    static final class DescriptionProbe {
        private DescriptionProbe() {}

        public static void main(String[] arguments) {
            System.out.println("kernels=" + Kernels.best().description());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "-Xshare:auto, start Java with --add-modules jdk.incubator.vector",
        VECTORS + " -XX:TieredStopAtLevel=1, the optimising compiler is off",
        VECTORS + " -XX:-UseFMA, fused multiply-add is not available",
        VECTORS + " -Dcanter.kernels=scalar, -Dcanter.kernels=scalar is set"
    })
    void theScalarKernelsTakeOverAndSayWhy(String options, String reason) throws Exception {
        assumeTrue(Runtime.version().feature() >= 25, "an earlier Java always gets the scalar kernels");

        assertThat(ProbeJvm.run(options, DescriptionProbe.class).getProperty("kernels"))
                .startsWith("scalar")
                .contains(reason);
    }

    @Test
    @Tag("slow")
    void imageLayersGiveTheSameBitsColdAndWarmAtAnyWidthAndAllocateNothing() throws Exception {
        assumeTrue(Kernels.best() instanceof VectorKernels, "this processor has no vector kernels");
        Properties widest = ProbeJvm.run(VECTORS, ImageProbe.class, "20000");
        assertThat(widest).containsEntry("allocated", "0").containsEntry("warm", widest.getProperty("cold"));
        if (KernelChoice.isX86()) {
            Properties narrow = ProbeJvm.run(VECTORS + " -XX:UseAVX=2", ImageProbe.class, "1");
            assertThat(narrow).containsEntry("cold", widest.getProperty("cold"));
        }
    }
}
