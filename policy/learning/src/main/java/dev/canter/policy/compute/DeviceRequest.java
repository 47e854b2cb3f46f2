package dev.canter.policy.compute;

import dev.canter.common.BadInputException;
import dev.canter.common.validation.Problems;
import dev.canter.policy.config.DevicePrecision;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/**
 * Which device a process asks for.
 *
 * @param device the setting: a kind of device, optionally followed by a colon and its number
 * @param localRank this rank's number among the {@code localRanks} ranks on its machine
 */
public record DeviceRequest(String device, DevicePrecision precision, int localRank, int localRanks) {
    private static final Pattern FORM = Pattern.compile("[^:]+(:\\d{1,4})?");

    public DeviceRequest {
        new Problems()
                .require(
                        FORM.matcher(device).matches(),
                        "device",
                        device,
                        "cpu, cuda or opencl, or one of several devices by its number, as in cuda:1")
                .require(
                        !device.matches("(?i)gpu(:.*)?"),
                        "device",
                        device,
                        "cuda for an NVIDIA GPU, or opencl for another")
                .throwIfAny();
    }

    /** For a process that is the only rank on its machine. */
    public DeviceRequest(String device, DevicePrecision precision) {
        this(device, precision, 0, 1);
    }

    /** Throws {@link BadInputException} if no provider has this kind of device. It loads no driver. */
    public DeviceProvider provider() {
        return DeviceProvider.registry().get("device", device.split(":", -1)[0]);
    }

    public ComputeBackend open() {
        return provider().open(this);
    }

    public OptionalInt number() {
        int colon = device.indexOf(':');
        return colon < 0 ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(device.substring(colon + 1)));
    }

    /** Whether to compute in TF32 on a device that does or does not offer it. */
    public boolean usesTf32(boolean offered) {
        if (precision == DevicePrecision.TF32 && !offered) {
            throw new BadInputException("device_precision = tf32 needs an NVIDIA GPU of 2020 or later, under CUDA;"
                    + " set device_precision=auto");
        }
        return offered && precision != DevicePrecision.FLOAT32;
    }
}
