package dev.canter.gpu.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.canter.gpu.runtime.KernelSource;
import dev.canter.policy.ProbeJvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs every kernel on Oclgrind, a simulator that reports data races, bad accesses and barriers that diverge. */
@Tag("slow")
class OclgrindIT {
    private static final Path LIBRARY = Path.of("/usr/lib/oclgrind/liboclgrind-rt.so");

    @TempDir
    private Path folder;

    @BeforeEach
    void requireOclgrind() {
        assumeTrue(Files.exists(LIBRARY), "Oclgrind is not installed");
    }

    @Test
    void everyKernelRunsWithoutAReport() throws Exception {
        Set<String> launched = new TreeSet<>();
        for (String network : List.of("images", "tiles")) {
            Properties found = probe(network);

            assertThat(folder.resolve(network)).content().isEmpty();
            assertThat(Double.parseDouble(found.getProperty("error"))).isLessThan(DeviceChecks.TOLERANCE);
            launched.addAll(List.of(found.getProperty("kernels").split(" ")));
        }
        assertThat(launched)
                .containsExactlyInAnyOrderElementsOf(Pattern.compile("(?m)^KERNEL (\\w+)")
                        .matcher(KernelSource.text())
                        .results()
                        .map(kernel -> kernel.group(1))
                        .toList());
    }

    @Test
    void plantedFaultsAreReported() throws Exception {
        probe("faults");

        assertThat(folder.resolve("faults")).content().contains("data race", "Invalid read");
    }

    private Properties probe(String name) throws Exception {
        Map<String, String> variables = Map.of(
                "CANTER_TEST_DEVICE", "opencl",
                "CANTER_OPENCL_LIBRARY", LIBRARY.toString(),
                "OCLGRIND_DATA_RACES", "1",
                "OCLGRIND_UNIFORM_WRITES", "1",
                "OCLGRIND_CHECK_API", "1",
                "OCLGRIND_LOG", folder.resolve(name).toString());
        return ProbeJvm.run(variables, "--enable-native-access=ALL-UNNAMED", OclgrindProbe.class, name);
    }
}
