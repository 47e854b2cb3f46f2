package dev.canter.common.cpu;

import java.util.BitSet;
import java.util.Optional;

/** A service that makes the system call for CPU affinity, which Java 17 cannot. The transport module provides it. */
public interface ThreadPinner {
    /** Pins every thread to {@code cpus}; later threads inherit them. Returns the reason if it could not. */
    Optional<String> pinAllThreads(BitSet cpus);
}
