package dev.canter.env;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;

/** The CPU time of the whole process. A class of its own, so that only slow environments pay for loading the bean. */
final class ProcessClock {
    private static final OperatingSystemMXBean SYSTEM =
            ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

    private ProcessClock() {}

    static long nanos() {
        return SYSTEM.getProcessCpuTime();
    }
}
