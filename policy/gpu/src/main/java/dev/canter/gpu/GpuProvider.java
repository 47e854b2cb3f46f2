package dev.canter.gpu;

import dev.canter.common.BadInputException;
import dev.canter.gpu.cuda.CudaDriver;
import dev.canter.gpu.opencl.OpenClDriver;
import dev.canter.gpu.runtime.GpuDevice;
import dev.canter.gpu.runtime.GpuDriver;
import dev.canter.gpu.runtime.GpuException;
import dev.canter.policy.compute.ByteSizes;
import dev.canter.policy.compute.ComputeBackend;
import dev.canter.policy.compute.DeviceProvider;
import dev.canter.policy.compute.DeviceRequest;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Opens the devices of one {@link GpuDriver} for {@code device = <name>} and {@code device = <name>:<number>}. */
public abstract class GpuProvider implements DeviceProvider {
    /** Registers {@code device = cuda}. */
    public static final class Cuda extends GpuProvider {
        public Cuda() {
            this(new CudaDriver());
        }

        Cuda(GpuDriver driver) {
            super(driver);
        }

        @Override
        public Optional<String> fastDevice() {
            try {
                return super.driver.devices().stream().findFirst().map(_ -> name());
            } catch (BadInputException | GpuException noDevice) {
                return Optional.empty();
            }
        }
    }

    /** Registers {@code device = opencl}. */
    public static final class OpenCl extends GpuProvider {
        public OpenCl() {
            super(new OpenClDriver());
        }
    }

    private final GpuDriver driver;

    GpuProvider(GpuDriver driver) {
        this.driver = driver;
    }

    @Override
    public String name() {
        return driver.name();
    }

    @Override
    public List<String> describeDevices() {
        try {
            List<GpuDevice> devices = driver.devices();
            return IntStream.range(0, devices.size())
                    .mapToObj(i ->
                            summary(i, devices.get(i)) + "; " + devices.get(i).software())
                    .toList();
        } catch (BadInputException | GpuException e) {
            return List.of("none: " + e.getMessage());
        }
    }

    private String summary(int index, GpuDevice device) {
        return name() + ":" + index + " (" + device.name() + ", " + ByteSizes.format((double) device.memoryBytes())
                + ")";
    }

    @Override
    public ComputeBackend open(DeviceRequest request) {
        try {
            List<GpuDevice> devices = driver.devices();
            int shared = request.number().isPresent() ? 1 : driver.devicesForRanks(devices);
            int index = request.number().orElse(request.localRank() % shared);
            if (index >= devices.size()) {
                throw new BadInputException("there is no such device; use "
                        + IntStream.range(0, devices.size())
                                .mapToObj(i -> summary(i, devices.get(i)))
                                .collect(Collectors.joining(" or ")));
            }
            GpuDevice device = devices.get(index);
            boolean tf32 = request.usesTf32(device.hasTf32());
            String description = summary(index, device) + " in " + (tf32 ? "tf32" : "float32");
            int sharers = Math.ceilDiv(request.localRanks() - request.localRank() % shared, shared);
            return new GpuBackend(
                    name() + ":" + index,
                    description,
                    device.open(tf32),
                    tf32 ? () -> device.open(false) : null,
                    sharers);
        } catch (BadInputException | GpuException e) {
            throw new BadInputException(
                    "device = " + request.device() + ", but " + e.getMessage() + ". To use the CPU, set device=cpu", e);
        }
    }
}
