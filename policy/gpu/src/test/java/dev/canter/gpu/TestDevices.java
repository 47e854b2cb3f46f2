package dev.canter.gpu;

import dev.canter.env.install.UserCache;
import dev.canter.gpu.runtime.Gpu;
import dev.canter.policy.compute.ComputeBackend;
import dev.canter.policy.compute.DeviceRequest;
import dev.canter.policy.config.DevicePrecision;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

/**
 * The device that the tests run on: the first OpenCL device, which in CI is PoCL on the processor. The variable
 * {@code CANTER_TEST_DEVICE=cuda} runs them on a real GPU instead.
 */
public final class TestDevices {
    private static final String DEVICE = UserCache.variable("CANTER_TEST_DEVICE").orElse("opencl");

    private TestDevices() {}

    public static ComputeBackend open() {
        var request = new DeviceRequest(DEVICE, DevicePrecision.FLOAT32);
        String first = request.provider().describeDevices().getFirst();
        assumeTrue(!first.startsWith("none"), first);
        return request.open();
    }

    /** The same device, below its backend. */
    public static Gpu openGpu() {
        return ((GpuBackend) open()).gpu();
    }
}
