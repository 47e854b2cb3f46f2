package dev.canter.transport.ranks;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * What the {@link RankPlacementReader} needs to know about this process beyond the launcher's variables, read from
 * Linux's {@code /proc}. Without {@code /proc}, no rank counts as bound to CPUs and no process as a shell. Tests
 * override the methods to describe other machines.
 */
class HostInfo {
    private static final String MASK = "Cpus_allowed:";

    /** How many CPUs this process may use. */
    int cpus() {
        return Runtime.getRuntime().availableProcessors();
    }

    /** How many CPUs {@code mpirun} could use on this machine, before it bound each rank to some of them. */
    int launcherCpus() {
        ProcessHandle self = ProcessHandle.current();
        // Fewer CPUs than the affinity mask allows means a container's quota, which applies to all ranks together.
        if (cpus() < allowedCpus(self)) {
            return cpus();
        }
        // The launcher is the nearest ancestor that is not itself part of a rank, as a wrapper script is.
        Optional<ProcessHandle> ancestor = self.parent();
        while (ancestor.isPresent() && read(ancestor.get(), "environ").contains("OMPI_COMM_WORLD_RANK=")) {
            ancestor = ancestor.get().parent();
        }
        return ancestor.map(this::allowedCpus).orElseGet(this::cpus);
    }

    /** Whether {@code pid} is another process than this one and reads from a terminal, as an interactive shell does. */
    boolean isShell(long pid) {
        try {
            return pid != ProcessHandle.current().pid()
                    && Files.readSymbolicLink(Path.of("/proc/" + pid + "/fd/0")).startsWith("/dev/pts");
        } catch (IOException _) {
            return false;
        }
    }

    private int allowedCpus(ProcessHandle process) {
        return read(process, "status")
                .lines()
                .filter(line -> line.startsWith(MASK))
                .map(line -> line.substring(MASK.length()).strip().replace(",", ""))
                .map(mask -> new BigInteger(mask, 16).bitCount())
                .findFirst()
                .orElseGet(this::cpus);
    }

    private static String read(ProcessHandle process, String file) {
        try {
            return Files.readString(Path.of("/proc/" + process.pid(), file), StandardCharsets.ISO_8859_1);
        } catch (IOException _) {
            return "";
        }
    }
}
