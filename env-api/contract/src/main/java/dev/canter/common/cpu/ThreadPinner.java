package dev.canter.common.cpu;

import java.util.BitSet;
import java.util.Optional;

/**
 * A service that sets the CPU affinity of this process. That takes a system call, which Java 17 cannot make, so the
 * transport module provides it.
 */
public interface ThreadPinner {
    /** Pins every thread to {@code cpus}; later threads inherit them. Returns the reason if it could not. */
    Optional<String> pinAllThreads(BitSet cpus);
}
