package dev.canter.gpu;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.canter.env.install.UserCache;
import dev.canter.gpu.runtime.Command;
import dev.canter.gpu.runtime.CommandQueue;
import dev.canter.gpu.runtime.Gpu;
import dev.canter.policy.compute.ComputeBackend;
import dev.canter.policy.compute.DeviceRequest;
import dev.canter.policy.config.DevicePrecision;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.function.Consumer;

/**
 * The device that the tests run on: the first OpenCL device, which in CI is PoCL on the processor. The variable
 * {@code CANTER_TEST_DEVICE=cuda} runs them on a real GPU instead.
 */
public final class TestDevices {
    private static final String DEVICE =
            UserCache.variable("CANTER_TEST_DEVICE").orElse("opencl");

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

    /** As {@link #open}, but {@code watcher} sees each command that is prepared. */
    public static ComputeBackend openWatched(Consumer<Command> watcher) {
        Gpu gpu = openGpu();
        Gpu watched = proxy(Gpu.class, (_, method, arguments) -> {
            Object result = method.invoke(gpu, arguments);
            if (!(result instanceof CommandQueue queue)) return result;
            return proxy(CommandQueue.class, (_, call, given) -> {
                if (call.getName().equals("prepare")) {
                    ((List<?>) given[0]).forEach(command -> watcher.accept((Command) command));
                }
                return call.invoke(queue, given);
            });
        });
        return new GpuBackend(DEVICE, DEVICE, watched, null, 1);
    }

    static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
