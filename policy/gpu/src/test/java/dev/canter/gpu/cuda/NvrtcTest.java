package dev.canter.gpu.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.gpu.runtime.GpuException;
import dev.canter.gpu.runtime.KernelSource;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compiles the kernels with the real NVRTC, and reads what it makes of them. */
@Tag("slow")
class NvrtcTest {
    /** The sine and cosine of a huge angle take a table and a product in double precision. */
    private static final List<String> WITH_SINES = List.of("angle");

    private static final Pattern FRAME =
            Pattern.compile("Function properties for (\\w+)\\s+\\S+\\s+\\S+\\s+(\\d+ bytes stack frame[^\\n]*)");

    private final Nvrtc nvrtc = CudaTestTools.nvrtc();

    @ParameterizedTest
    @ValueSource(ints = {75, 90})
    void allKernelsAreSinglePrecisionWithoutAtomicsAndProductsStayInRegisters(int architecture) {
        Nvrtc.Compiled compiled = nvrtc.compile(
                KernelSource.text(), List.of(nvrtc.targetOption(architecture), "--ptxas-options=--verbose"));

        assertThat(compiled.cubin()).startsWith(0x7f, 'E', 'L', 'F');
        assertThat(compiled.log()).doesNotContainIgnoringCase("warning");
        Map<String, String> frames = FRAME.matcher(compiled.log())
                .results()
                .collect(Collectors.toMap(match -> match.group(1), match -> match.group(2)));
        assertThat(frames).as(compiled.log()).containsOnlyKeys(CudaTestTools.kernelNames());
        String[] entries = new String(compiled.ptx(), StandardCharsets.UTF_8).split("\\.entry ", -1);
        assertThat(entries).hasSize(1 + frames.size());
        for (String code : Arrays.asList(entries).subList(1, entries.length)) {
            String kernel = code.substring(0, code.indexOf('('));
            assertThat(code.lines()).as(kernel).noneMatch(line -> line.matches("\\s*(atom|red)\\..*"));
            if (WITH_SINES.contains(kernel)) continue;
            assertThat(code.lines().filter(line -> line.contains(".f64")))
                    .as(kernel)
                    .isEmpty();
            if (!kernel.startsWith("convolve") && !kernel.startsWith("recurrent")) continue;
            assertThat(frames.get(kernel))
                    .as(kernel)
                    .isEqualTo("0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads");
        }
    }

    @Test
    void aDeviceNewerThanTheCompilerGetsPtxForTheNewestThatItKnows() {
        int newest = IntStream.of(nvrtc.architectures()).max().orElseThrow();

        Nvrtc.Compiled compiled = nvrtc.compile("__global__ void idle() {}", List.of(nvrtc.targetOption(990)));

        assertThat(compiled.cubin()).isEmpty();
        assertThat(new String(compiled.ptx(), StandardCharsets.UTF_8))
                .contains(".target sm_" + newest)
                .endsWith("\0");
    }

    @Test
    void aDeviceOlderThanTheCompilerIsRefused() {
        assertThatThrownBy(() -> nvrtc.kernelsFor(35))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("sm_35", "too old", "device=opencl");
    }

    @Test
    void anErrorShowsTheCompilersLog() {
        assertThatThrownBy(() -> nvrtc.compile("int broken = unknown;", List.of(nvrtc.targetOption(90))))
                .isInstanceOf(GpuException.class)
                .hasMessageContainingAll("nvrtcCompileProgram", "NVRTC_ERROR_COMPILATION", "\"unknown\" is undefined");
    }
}
