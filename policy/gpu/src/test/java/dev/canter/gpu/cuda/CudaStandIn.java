package dev.canter.gpu.cuda;

import static dev.canter.gpu.runtime.NativeFunction.Type.INT;
import static dev.canter.gpu.runtime.NativeFunction.Type.LONG;
import static dev.canter.gpu.runtime.NativeFunction.Type.POINTER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.gpu.runtime.GpuDriver;
import dev.canter.gpu.runtime.KernelSource;
import dev.canter.gpu.runtime.NativeFunction;
import dev.canter.gpu.runtime.SharedLibrary;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** Builds and controls {@code stand-in.cpp}, which takes the place of NVIDIA's driver, cuBLAS and cuDNN. */
public final class CudaStandIn {
    private static final List<String> SOURCES =
            List.of("stand-in.cpp", "threads.inc", "driver.inc", "cublas.inc", "cudnn.inc");

    /** All are links to one file, which the system loads once. */
    private static final List<String> LIBRARIES = List.of(
            "libcublas.so.13",
            "libcublasLt.so.13",
            "libcudnn.so.9",
            "libcudnn_graph.so.9",
            "libcudnn_ops.so.9",
            "libcudnn_cnn.so.9",
            "libcudnn_heuristic.so.9",
            "libcudnn_engines_precompiled.so.9");

    private final Path folder;
    private final SharedLibrary library;

    /** Builds it in this folder, which can then be named in {@code CANTER_CUDA_LIBRARIES}, before NVRTC's. */
    public CudaStandIn(Path folder) throws IOException {
        this.folder = folder;
        for (String source : SOURCES) {
            try (InputStream in = CudaStandIn.class.getResourceAsStream(source)) {
                Files.copy(in, folder.resolve(source));
            }
        }
        String table = CudaTestTools.kernelNames().stream()
                .map(name -> "static bool has_%s = add_kernel(\"%<s\", %<s);\n".formatted(name))
                .collect(Collectors.joining());
        Files.writeString(folder.resolve("kernels.inc"), KernelSource.text() + "\n" + table);
        Path driver = Files.createDirectory(folder.resolve("driver")).resolve("libcuda.so.1");
        // A fortified longjmp refuses to change stacks.
        assertThat(CudaTestTools.compile(
                        folder,
                        "-O1",
                        "-U_FORTIFY_SOURCE",
                        "-shared",
                        "-fPIC",
                        "-Wl,-Bsymbolic",
                        "stand-in.cpp",
                        "-o",
                        driver.toString()))
                .isEmpty();
        Files.createSymbolicLink(folder.resolve("libcuda.so.1"), folder.relativize(driver));
        for (String name : LIBRARIES) Files.createSymbolicLink(folder.resolve(name), folder.relativize(driver));
        library = SharedLibrary.load(driver.toString()).orElseThrow();
    }

    /** With the real NVRTC. */
    public GpuDriver driver() {
        return new CudaDriver(CudaTestTools.foldersOf(folder + ":" + CudaTestTools.libraries()));
    }

    public GpuDriver driverWithOnlyNvrtc() {
        return new CudaDriver(CudaTestTools.foldersOf(folder.resolve("driver") + ":" + CudaTestTools.libraries()));
    }

    public GpuDriver driverAlone() {
        return new CudaDriver(CudaTestTools.foldersOf(folder.resolve("driver").toString()));
    }

    /** How many calls have broken a rule. Each is described on the standard error. */
    public long violations() {
        return library.call(new NativeFunction("standInViolations", INT));
    }

    public long liveObjects() {
        return library.call(new NativeFunction("standInLiveObjects", INT));
    }

    public long calls(String function) {
        return callWithName(new NativeFunction("standInCalls", LONG, POINTER), function);
    }

    /** Makes the device fail at the next call of this function, and in all that follow until it is closed. */
    public void failNext(String function) {
        callWithName(new NativeFunction("standInFailNext", INT, POINTER), function);
    }

    /** Sets the workspace that a convolution needs for each sample, and returns the former size. */
    public long swapWorkspacePerSample(long bytes) {
        return library.call(new NativeFunction("standInSwapWorkspacePerSample", LONG, LONG), bytes);
    }

    private long callWithName(NativeFunction function, String name) {
        try (Arena arena = Arena.ofConfined()) {
            return library.call(function, arena.allocateFrom(name));
        }
    }
}
