package dev.canter.gpu.opencl;

import dev.canter.common.BadInputException;
import dev.canter.gpu.runtime.GpuDevice;
import dev.canter.gpu.runtime.GpuDriver;
import java.util.List;

/** Finds the devices that {@code device = opencl} can name. */
public final class OpenClDriver implements GpuDriver {
    @Override
    public String name() {
        return "opencl";
    }

    @Override
    public List<GpuDevice> devices() {
        List<OpenClDevice> devices = SignalHandlers.keptDuring(() -> OpenClDevice.all(OpenClLibrary.load()));
        if (devices.isEmpty()) throw new BadInputException("OpenCL has no device; " + OpenClLibrary.DRIVER_ADVICE);
        return List.copyOf(devices);
    }

    /** Only those of the first one's model, so that no rank gets an integrated GPU or the processor. */
    @Override
    public int devicesForRanks(List<GpuDevice> devices) {
        String model = devices.getFirst().name();
        return (int) devices.stream()
                .takeWhile(device -> device.name().equals(model))
                .count();
    }
}
