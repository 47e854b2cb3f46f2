package dev.canter.gpu.cuda;

import dev.canter.common.BadInputException;
import dev.canter.gpu.runtime.GpuDevice;
import dev.canter.gpu.runtime.GpuDriver;
import dev.canter.gpu.runtime.SharedLibrary;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the devices that {@code device = cuda} can name. It loads nothing but NVIDIA's driver. */
public final class CudaDriver implements GpuDriver {
    private static final String ADVICE = "install NVIDIA's driver, version 525 or later";

    private final LibraryFolders folders;

    public CudaDriver() {
        this(LibraryFolders.ofThisProcess());
    }

    CudaDriver(LibraryFolders folders) {
        this.folders = folders;
    }

    @Override
    public String name() {
        return "cuda";
    }

    @Override
    public List<GpuDevice> devices() {
        return List.copyOf(cudaDevices());
    }

    List<CudaDevice> cudaDevices() {
        CudaLibrary driver = load();
        int version = (int) driver.get(CudaApi.DRIVER_GET_VERSION, CudaLibrary.RESULT);
        long status = driver.library().call(CudaApi.INIT, 0);
        if (status != 0 && status != CudaApi.CUDA_ERROR_NO_DEVICE) {
            throw new BadInputException("NVIDIA's driver does not start: cuInit returns "
                    + driver.errorName().apply(status) + "; see whether nvidia-smi works");
        }
        int count = status == 0 ? (int) driver.get(CudaApi.DEVICE_GET_COUNT, CudaLibrary.RESULT) : 0;
        if (count == 0) {
            throw new BadInputException("NVIDIA's driver has no device; check nvidia-smi and CUDA_VISIBLE_DEVICES");
        }
        if (version < 12_000) throw new BadInputException("the driver is too old for CUDA 12; " + ADVICE);
        return IntStream.range(0, count)
                .map(index -> (int) driver.get(CudaApi.DEVICE_GET, CudaLibrary.RESULT, index))
                .mapToObj(id -> new CudaDevice(driver, version, id, folders))
                .toList();
    }

    private CudaLibrary load() {
        SharedLibrary library = folders.driverNames()
                .flatMap(name -> SharedLibrary.load(name).stream())
                .findFirst()
                .orElseThrow(() -> new BadInputException("NVIDIA's driver for Linux (libcuda.so.1) is not installed; "
                        + ADVICE + ", or give its folder in " + LibraryFolders.VARIABLE));
        // The driver opens its translator of PTX by name, which fails in a folder that the system's loader does not
        // know.
        var _ = SharedLibrary.load(library.name().replace("libcuda.so.1", "libnvidia-ptxjitcompiler.so.1"));
        return new CudaLibrary(library, status -> errorName(library, status));
    }

    private static String errorName(SharedLibrary library, long status) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment name = arena.allocate(ValueLayout.JAVA_LONG);
            boolean known = library.call(CudaApi.GET_ERROR_NAME, status, name) == 0;
            return known ? SharedLibrary.text(name.get(ValueLayout.JAVA_LONG, 0)) : "CUDA error " + status;
        }
    }
}
