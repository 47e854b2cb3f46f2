package dev.canter.transport.ranks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** One rank of a {@link RankJob}. It runs a scenario, and logs what happens to it in a file of its own. */
final class ScriptedRank {
    static final Duration LONG = Duration.ofMinutes(1);
    static final Duration SHORT = Duration.ofSeconds(1);

    enum Scenario {
        HEALTHY,
        /** All sum until told to stop. */
        SUMMING,
        IDLE,
        MISMATCH,
        ABORT,
        EARLY_EXIT,
        /** Rank 1 never joins, and the others soon give up. */
        ABSENT,
        /** Rank 1 never joins, and the others wait. */
        LATE
    }

    private static int rank;
    private static Path folder;

    private ScriptedRank() {}

    /** Takes the scenario, the folder and the number of ranks. */
    public static void main(String[] arguments) {
        Scenario scenario = Scenario.valueOf(arguments[0]);
        folder = Path.of(arguments[1]);
        int size = Integer.parseInt(arguments[2]);
        String mpiRank = System.getenv("OMPI_COMM_WORLD_RANK");
        rank = Integer.parseInt(
                mpiRank != null ? mpiRank : System.getenv().getOrDefault(FollowerProcesses.RANK_VARIABLE, "0"));
        log("pid " + ProcessHandle.current().pid());
        if ((scenario == Scenario.ABSENT || scenario == Scenario.LATE) && rank == 1) TimedWait.sleep(LONG);
        var deadlines = new Deadlines(scenario == Scenario.ABSENT ? SHORT.multipliedBy(2) : LONG, LONG, LONG);
        try (RankGroup group = join(mpiRank != null, size, deadlines)) {
            try {
                play(scenario, group);
            } catch (RankFailure e) {
                log(e);
                throw e;
            } catch (AssertionError e) {
                group.abort(e.toString());
                throw e;
            }
        } catch (RankFailure e) {
            log(e);
            System.exit(1);
        }
        log("done");
    }

    private static RankGroup join(boolean mpi, int size, Deadlines deadlines) {
        Path shared = folder.resolve("shared");
        if (mpi) return MpiRanks.join(new RankPlacement(rank, size, size, 1, "the test", "attempt"), shared, deadlines);
        if (LocalRanks.wasStarted()) return LocalRanks.follow(deadlines);
        ProcessHandle.Info self = ProcessHandle.current().info();
        List<String> command = new ArrayList<>(List.of(self.arguments().orElseThrow()));
        command.addFirst(self.command().orElseThrow());
        return LocalRanks.lead(size, new ProcessBuilder(command), shared, deadlines);
    }

    private static void play(Scenario scenario, RankGroup group) {
        switch (scenario) {
            case HEALTHY -> {
                RankGroupChecks.checkAll(group);
                RankGroupChecks.sumsAllocateNothing(group);
                RankGroupChecks.expect(survivesFaults(), "the JVM keeps its signal handlers");
                waitForASlowRank(group);
            }
            case SUMMING -> {
                shortenSilenceDeadline(group);
                log("ready");
                for (float[] stop = {0}; stop[0] == 0; group.sum(stop)) {
                    TimedWait.sleep(Duration.ofMillis(5));
                    stop[0] = Files.exists(folder.resolve("stop")) ? 1 : 0;
                }
                group.setDeadlines(new Deadlines(LONG, LONG, LONG));
            }
            case IDLE -> {
                var heard = new CompletableFuture<RankFailure>();
                group.onFailure(heard::complete);
                shortenSilenceDeadline(group);
                log("ready");
                throw heard.join();
            }
            case MISMATCH -> group.sum(new float[rank == 1 ? 300_000 : 7]);
            case ABORT -> {
                if (rank == 1) group.abort("the simulator broke");
                else RankGroupChecks.barrier(group);
            }
            case EARLY_EXIT -> {
                if (rank != 1) RankGroupChecks.barrier(group);
            }
            case ABSENT, LATE -> throw new AssertionError("joined without rank 1");
        }
    }

    private static void shortenSilenceDeadline(RankGroup group) {
        RankGroupChecks.barrier(group);
        group.setDeadlines(new Deadlines(LONG, SHORT, LONG));
    }

    private static void waitForASlowRank(RankGroup group) {
        shortenSilenceDeadline(group);
        var threads = ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadCpuTime();
        if (rank == 1) TimedWait.sleep(SHORT.plusMillis(500));
        RankGroupChecks.barrier(group);
        RankGroupChecks.expect(
                threads.getCurrentThreadCpuTime() - before < SHORT.toNanos() / 3, "a waiting rank sleeps");
        group.setDeadlines(new Deadlines(LONG, LONG, LONG));
    }

    /** The JVM learns of a full stack through a segmentation fault. */
    private static boolean survivesFaults() {
        try {
            return descend(0) < 0;
        } catch (StackOverflowError expected) {
            return true;
        }
    }

    private static int descend(int depth) {
        return depth < 0 ? 0 : descend(depth + 1) + 1;
    }

    private static void log(RankFailure failure) {
        log("lost " + failure.kind() + " " + failure.rank() + ": " + failure.getMessage());
    }

    private static void log(String line) {
        try {
            Files.writeString(
                    folder.resolve("rank" + rank), line + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
