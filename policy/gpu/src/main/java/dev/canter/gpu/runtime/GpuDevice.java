package dev.canter.gpu.runtime;

import dev.canter.common.BadInputException;

/** A device that a {@link GpuDriver} has found. */
public interface GpuDevice {
    /** The product's name. */
    String name();

    long memoryBytes();

    /** The versions of its driver and libraries, and what to install if one is missing. */
    String software();

    /** Whether the vendor's libraries can compute products in TF32, which keeps 10 bits of each factor's fraction. */
    default boolean hasTf32() {
        return false;
    }

    /**
     * Opens the device, and compiles the kernels unless they are cached.
     *
     * @param tf32 whether the vendor's libraries may use TF32. Canter's own kernels never do.
     * @throws BadInputException with the remedy, if a library is missing or does not fit the device
     */
    Gpu open(boolean tf32);
}
