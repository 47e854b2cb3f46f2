package dev.canter.policy.compute;

import dev.canter.common.BadInputException;
import dev.canter.common.Named;
import dev.canter.common.Registry;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** A service that opens one kind of device. Its name is the part of the setting {@code device} before any colon. */
public interface DeviceProvider extends Named {
    /** Throws {@link BadInputException} with the remedy if the device is absent. It never opens another instead. */
    ComputeBackend open(DeviceRequest request);

    /** A line for each device of this kind on this machine, or one that says what to install. */
    List<String> describeDevices();

    /** The setting for a GPU of this kind, if there is one that a large network would train much faster on. */
    default Optional<String> fastDevice() {
        return Optional.empty();
    }

    /** The {@link #fastDevice} of any provider. */
    static Optional<String> anyFastDevice() {
        return registry().all().stream()
                .flatMap(provider -> provider.fastDevice().stream())
                .findFirst();
    }

    static Registry<DeviceProvider> registry() {
        // The CPU is no service, so that it is there even in a shaded jar whose service files were not merged.
        List<DeviceProvider> providers = new ArrayList<>(List.of(new CpuBackend.Provider()));
        ServiceLoader.load(DeviceProvider.class).forEach(providers::add);
        return new Registry<>("kind of device", providers);
    }
}
