package dev.canter.gpu.runtime;

import dev.canter.common.BadInputException;
import dev.canter.common.Named;
import java.util.List;

/** One API through which devices are reached: CUDA or OpenCL. */
public interface GpuDriver extends Named {
    /**
     * The devices, of which there is at least one, in the order of their numbers.
     *
     * @throws BadInputException with what to install, if there is no driver or no device
     */
    List<GpuDevice> devices();

    /** Over how many of the first devices the ranks of a machine are spread, unless the setting names one. */
    default int devicesForRanks(List<GpuDevice> devices) {
        return devices.size();
    }
}
