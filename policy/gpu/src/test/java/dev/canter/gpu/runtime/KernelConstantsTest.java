package dev.canter.gpu.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.stats.InputNormalizer;
import dev.canter.policy.vision.GroupNorm;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/** The kernels repeat some constants of the Java code. */
class KernelConstantsTest {
    @Test
    void theyAreEqual() {
        assertThat(KernelSource.text())
                .contains(
                        "#define GROUP_SIZE " + Gpu.GROUP_SIZE + "\n",
                        "#define CLIP " + InputSpec.Normalizer.CLIP + "f\n",
                        "#define CORE " + InputNormalizer.CORE + "f\n",
                        "#define KNEE " + InputNormalizer.KNEE + "f\n",
                        "#define MAX_EXCESS " + InputNormalizer.MAX_EXCESS + "f\n",
                        String.format(Locale.ROOT, "#define EPSILON %.5ff\n", GroupNorm.EPSILON));
    }
}
