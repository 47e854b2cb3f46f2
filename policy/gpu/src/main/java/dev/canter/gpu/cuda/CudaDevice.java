package dev.canter.gpu.cuda;

import dev.canter.common.BadInputException;
import dev.canter.gpu.runtime.Gpu;
import dev.canter.gpu.runtime.GpuDevice;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/**
 * One device of NVIDIA's driver, which is not open yet.
 *
 * @param driverVersion the newest CUDA that the driver supports, as 1000 times the major plus 10 times the minor
 *     version
 */
record CudaDevice(CudaLibrary driver, int driverVersion, int id, LibraryFolders folders) implements GpuDevice {
    private static final int NAME_BYTES = 256;

    // The first architectures that CUDA 13 supports, and that have TF32.
    private static final int TURING = 75;
    private static final int AMPERE = 80;

    @Override
    public String name() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment name = arena.allocate(NAME_BYTES + 1);
            driver.call(CudaApi.DEVICE_GET_NAME, name, NAME_BYTES, id);
            return name.getString(0);
        }
    }

    @Override
    public long memoryBytes() {
        return driver.get(CudaApi.DEVICE_TOTAL_MEM, CudaLibrary.RESULT, id);
    }

    /** The compute capability as NVRTC names it: 90 for 9.0. */
    int architecture() {
        return 10 * attribute(CudaApi.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)
                + attribute(CudaApi.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
    }

    private int attribute(int attribute) {
        return (int) driver.get(CudaApi.DEVICE_GET_ATTRIBUTE, CudaLibrary.RESULT, attribute, id);
    }

    /** The major versions of CUDA that both the driver and the device support, the newest first. */
    List<Integer> majors() {
        return driverVersion >= 13_000 && architecture() >= TURING ? List.of(13, 12) : List.of(12);
    }

    @Override
    public boolean hasTf32() {
        return architecture() >= AMPERE;
    }

    @Override
    public String software() {
        var toolkit = new CudaToolkit(folders, majors());
        List<String> parts = new ArrayList<>();
        parts.add("sm_" + architecture() + ", driver for CUDA " + driverVersion / 1000 + "." + driverVersion % 1000 / 10
                + " (" + driver.library().name() + ")");
        for (ToolkitLibrary library : ToolkitLibrary.values()) {
            try {
                parts.add(toolkit.describe(library));
            } catch (BadInputException unusable) {
                parts.add(String.valueOf(unusable.getMessage()));
            }
        }
        return String.join("; ", parts);
    }

    @Override
    public Gpu open(boolean tf32) {
        var toolkit = new CudaToolkit(folders, majors());
        byte[] kernels = new Nvrtc(toolkit.load(ToolkitLibrary.NVRTC)).kernelsFor(architecture());
        return new CudaGpu(new CudaContext(driver, id), toolkit, kernels, tf32);
    }
}
