package dev.canter.gpu.opencl;

import dev.canter.common.BadInputException;
import dev.canter.gpu.runtime.Gpu;
import dev.canter.gpu.runtime.GpuDevice;
import dev.canter.gpu.runtime.NativeFunction;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** One device of an installed OpenCL driver, which is not open yet. */
record OpenClDevice(OpenClLibrary cl, long id) implements GpuDevice {
    private static final int TYPES =
            OpenClApi.CL_DEVICE_TYPE_GPU | OpenClApi.CL_DEVICE_TYPE_ACCELERATOR | OpenClApi.CL_DEVICE_TYPE_CPU;

    /** The devices of all platforms: the GPUs with the most memory first, and processors last. */
    static List<OpenClDevice> all(OpenClLibrary cl) {
        return list(cl, OpenClApi.GET_PLATFORM_IDS).stream()
                .flatMap(platform -> list(cl, OpenClApi.GET_DEVICE_IDS, platform, TYPES).stream())
                .map(id -> new OpenClDevice(cl, id))
                .sorted(Comparator.comparing((OpenClDevice device) -> !device.isGpu())
                        .thenComparingLong(device -> -device.memoryBytes()))
                .toList();
    }

    /** Calls a {@code clGet...IDs} function, whose last three parameters are added here. */
    private static List<Long> list(OpenClLibrary cl, NativeFunction function, Object... arguments) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment count = arena.allocate(ValueLayout.JAVA_INT);
            long code = cl.library().call(function, OpenClLibrary.append(arguments, 0, 0, count));
            if (code == OpenClApi.CL_PLATFORM_NOT_FOUND_KHR || code == OpenClApi.CL_DEVICE_NOT_FOUND) return List.of();
            OpenClLibrary.check(function.name(), code);
            int size = count.get(ValueLayout.JAVA_INT, 0);
            MemorySegment ids = arena.allocate(ValueLayout.JAVA_LONG, size);
            if (size > 0) cl.call(function, OpenClLibrary.append(arguments, size, ids, 0));
            return Arrays.stream(ids.toArray(ValueLayout.JAVA_LONG)).boxed().toList();
        }
    }

    private boolean isGpu() {
        return (number(OpenClApi.CL_DEVICE_TYPE) & OpenClApi.CL_DEVICE_TYPE_GPU) != 0;
    }

    @Override
    public String name() {
        return text(OpenClApi.CL_DEVICE_NAME);
    }

    @Override
    public long memoryBytes() {
        return number(OpenClApi.CL_DEVICE_GLOBAL_MEM_SIZE);
    }

    @Override
    public String software() {
        return text(OpenClApi.CL_DEVICE_VERSION) + ", driver " + text(OpenClApi.CL_DRIVER_VERSION);
    }

    @Override
    public Gpu open(boolean tf32) {
        long groupSize = number(OpenClApi.CL_DEVICE_MAX_WORK_GROUP_SIZE);
        if (groupSize < Gpu.GROUP_SIZE) {
            throw new BadInputException(name() + " runs work-groups of " + groupSize + " threads, but Canter needs "
                    + Gpu.GROUP_SIZE + "; choose another device");
        }
        return SignalHandlers.keptDuring(() -> new OpenClGpu(this));
    }

    /** A property of 64 bits. */
    long number(int property) {
        return cl.query(OpenClApi.GET_DEVICE_INFO, id, property).get(ValueLayout.JAVA_LONG, 0);
    }

    private String text(int property) {
        return cl.query(OpenClApi.GET_DEVICE_INFO, id, property).getString(0).strip();
    }
}
