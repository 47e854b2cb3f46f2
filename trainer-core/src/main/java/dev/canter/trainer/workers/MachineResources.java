package dev.canter.trainer.workers;

import com.sun.management.OperatingSystemMXBean;
import dev.canter.common.BadInputException;
import dev.canter.common.validation.Problems;
import dev.canter.trainer.config.RunConfig;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;

/** The memory and the shared-memory folder of this machine, which ranks and worker processes have to share. */
public final class MachineResources {
    /** The memory that a rank's JVM uses before it holds any data. */
    private static final long RANK_OVERHEAD_MB = 100;

    private MachineResources() {}

    /** The machine's memory, or the limit of the container or job if that is lower. */
    static long memoryMb() {
        return ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getTotalMemorySize() >> 20;
    }

    /** Throws {@link BadInputException} unless {@code ranks} ranks, each with {@code bytesEach} of data, fit. */
    public static void requireRoomForRanks(int ranks, double bytesEach) {
        long eachMb = RANK_OVERHEAD_MB + ((long) bytesEach >> 20);
        if (ranks == 1 || ranks * eachMb <= memoryMb()) return;
        throw new BadInputException(ranks + " ranks on one machine need at least " + eachMb + " MB each, but there are "
                + memoryMb() + " MB in all; start fewer, or lower num_environments, which is for each rank");
    }

    /** The folder that {@code env.shared_memory_folder} stands for. */
    public static Path sharedFolder(String setting) {
        if (setting.equals(RunConfig.AUTO)) {
            Path memory = Path.of("/dev/shm");
            return Files.isWritable(memory) ? memory : Path.of(System.getProperty("java.io.tmpdir"));
        }
        Path folder = Path.of(setting);
        new Problems()
                .require(
                        Files.isDirectory(folder) && Files.isWritable(folder),
                        "env.shared_memory_folder",
                        setting,
                        "a folder that exists and can be written, or auto")
                .throwIfAny();
        return folder;
    }
}
