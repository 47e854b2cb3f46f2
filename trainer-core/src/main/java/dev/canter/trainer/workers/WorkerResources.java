package dev.canter.trainer.workers;

import dev.canter.common.internal.Counts;
import dev.canter.common.validation.Problems;
import dev.canter.env.space.EnvSpec;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.config.EnvConfig;
import dev.canter.trainer.config.EvalConfig;
import dev.canter.transport.SharedChannel;
import java.nio.file.Path;

/**
 * The memory and threads that each worker process of a rank may use. Without these limits, every JVM would size its
 * heap and its pools as if it had the machine to itself.
 *
 * @param processes the number of workers, including those of evaluations during training
 * @param rows the most rows that one worker holds
 * @param machineMb this rank's share of the machine's memory
 */
public record WorkerResources(int processes, int rows, int heapMb, int threads, long machineMb, Path sharedFolder) {
    private static final long MB = 1 << 20;
    /** What a JVM needs beyond its heap, for classes, compiled code and stacks. */
    private static final int OVERHEAD_MB = 64;

    private static final int MIN_DEFAULT_HEAP_MB = 64;
    private static final int MAX_DEFAULT_HEAP_MB = 4096;

    /** For a rank with this many {@code workers}, where -1 is one for each compute thread. */
    static WorkerResources ofTraining(Config config, int workers, int ranksHere) {
        int rows = config.run().numEnvironments();
        int evaluating = config.eval().interval() > 0
                ? workersFor(evaluatedRows(config), config.env().workers(), config)
                : 0;
        return of(config, rows, workersFor(rows, workers, config), evaluating, ranksHere);
    }

    /** For an evaluation that has the machine to itself. */
    static WorkerResources ofEvaluation(Config config) {
        int rows = evaluatedRows(config);
        return of(config, rows, workersFor(rows, config.env().workers(), config), 0, 1);
    }

    private static int evaluatedRows(Config config) {
        EvalConfig eval = config.eval();
        int rows = config.run().numEnvironments();
        return eval.episodes() == -1 ? rows : (int) Math.min(rows, (long) eval.episodes() * eval.repeats());
    }

    private static int workersFor(int rows, int asked, Config config) {
        return Math.min(rows, asked > 0 ? asked : config.run().threadCount());
    }

    /** The {@code idle} processes are those of evaluations. They need memory, but run only while the others wait. */
    private static WorkerResources of(Config config, int rows, int working, int idle, int ranksHere) {
        EnvConfig env = config.env();
        int processes = working + idle;
        long machineMb = MachineResources.memoryMb() / ranksHere;
        int share = Math.clamp(machineMb / 2 / processes - OVERHEAD_MB, MIN_DEFAULT_HEAP_MB, MAX_DEFAULT_HEAP_MB);
        return new WorkerResources(
                processes,
                Math.ceilDiv(rows, working),
                env.workerHeapMb() > 0 ? env.workerHeapMb() : share,
                env.workerThreads() > 0
                        ? env.workerThreads()
                        : Math.max(1, config.run().threadCount() / working),
                machineMb,
                MachineResources.sharedFolder(env.sharedMemoryFolder()));
    }

    /** A line for the log. */
    public String describe(EnvSpec spec) {
        return "Worker processes: " + processes + ", each with a heap of " + heapMb + " MB and "
                + Counts.of(threads, "thread") + "; up to " + totalMb(spec) + " MB in all, of " + machineMb
                + " MB, with " + megabytes(sharedBytes(spec)) + " MB shared in " + sharedFolder;
    }

    /** Refuses workers that do not fit in the memory beside a trainer that needs {@code trainerBytes}. */
    public void require(EnvSpec spec, double trainerBytes) {
        Problems problems = new Problems();
        long trainerMb = megabytes((long) trainerBytes) + OVERHEAD_MB;
        if (totalMb(spec) + trainerMb > machineMb) {
            problems.add(processes + " worker processes with a heap of " + heapMb + " MB each may take " + totalMb(spec)
                    + " MB and the trainer " + trainerMb + " MB, but there are " + machineMb
                    + " MB; lower env.workers or env.worker_heap_mb");
        }
        if (sharedBytes(spec) > sharedFolder.toFile().getUsableSpace()) {
            problems.add(describeShortage(sharedBytes(spec)));
        }
        problems.throwIfAny();
    }

    String describeShortage(long neededBytes) {
        return "worker processes need " + megabytes(neededBytes) + " MB of shared memory, but " + sharedFolder + " has "
                + sharedFolder.toFile().getUsableSpace() / MB
                + " MB free; make room there, or choose another place with env.shared_memory_folder";
    }

    private long totalMb(EnvSpec spec) {
        return processes * ((long) heapMb + OVERHEAD_MB) + megabytes(sharedBytes(spec));
    }

    private long sharedBytes(EnvSpec spec) {
        return processes * SharedChannel.bytesFor(Mirror.bytesFor(spec, rows));
    }

    private static long megabytes(long bytes) {
        return Math.ceilDiv(bytes, MB);
    }
}
