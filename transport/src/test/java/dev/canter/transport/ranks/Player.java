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

/** One rank of a {@link Job}: it plays a scene, and says in a file of its own what happens to it. */
final class Player {
    static final Duration LONG = Duration.ofMinutes(1);
    static final Duration SHORT = Duration.ofSeconds(1);

    enum Scene {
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

    private Player() {}

    /** Takes the scene, the folder and the number of ranks. */
    public static void main(String[] arguments) {
        Scene scene = Scene.valueOf(arguments[0]);
        folder = Path.of(arguments[1]);
        int size = Integer.parseInt(arguments[2]);
        String mpiRank = System.getenv("OMPI_COMM_WORLD_RANK");
        rank = Integer.parseInt(mpiRank != null ? mpiRank : System.getenv().getOrDefault(Followers.RANK, "0"));
        say("pid " + ProcessHandle.current().pid());
        if ((scene == Scene.ABSENT || scene == Scene.LATE) && rank == 1) sleep(LONG);
        var deadlines = new Deadlines(scene == Scene.ABSENT ? SHORT.multipliedBy(2) : LONG, LONG, LONG);
        try (RankGroup group = join(mpiRank != null, size, deadlines)) {
            try {
                play(scene, group);
            } catch (RankFailure e) {
                say(e);
                throw e;
            } catch (AssertionError e) {
                group.abort(e.toString());
                throw e;
            }
        } catch (RankFailure e) {
            say(e);
            System.exit(1);
        }
        say("done");
    }

    private static RankGroup join(boolean mpi, int size, Deadlines deadlines) {
        Path shared = folder.resolve("shared");
        if (mpi) return MpiRanks.join(new Launch(rank, size, size, 1, "the test", "attempt"), shared, deadlines);
        if (LocalRanks.wasStarted()) return LocalRanks.follow(deadlines);
        ProcessHandle.Info self = ProcessHandle.current().info();
        List<String> command = new ArrayList<>(List.of(self.arguments().orElseThrow()));
        command.addFirst(self.command().orElseThrow());
        return LocalRanks.lead(size, new ProcessBuilder(command), shared, deadlines);
    }

    private static void play(Scene scene, RankGroup group) {
        switch (scene) {
            case HEALTHY -> {
                Contract.checkAll(group);
                Contract.sumsAllocateNothing(group);
                Contract.expect(survivesFaults(), "the JVM keeps its signal handlers");
                beSlow(group);
            }
            case SUMMING -> {
                hurry(group);
                say("ready");
                for (float[] stop = {0}; stop[0] == 0; group.sum(stop)) {
                    sleep(Duration.ofMillis(5));
                    stop[0] = Files.exists(folder.resolve("stop")) ? 1 : 0;
                }
                group.setDeadlines(new Deadlines(LONG, LONG, LONG));
            }
            case IDLE -> {
                var heard = new CompletableFuture<RankFailure>();
                group.onFailure(heard::complete);
                hurry(group);
                say("ready");
                throw heard.join();
            }
            case MISMATCH -> group.sum(new float[rank == 1 ? 300_000 : 7]);
            case ABORT -> {
                if (rank == 1) group.abort("the simulator broke");
                else Contract.meet(group);
            }
            case EARLY_EXIT -> {
                if (rank != 1) Contract.meet(group);
            }
            case ABSENT, LATE -> throw new AssertionError("joined without rank 1");
        }
    }

    private static void hurry(RankGroup group) {
        Contract.meet(group);
        group.setDeadlines(new Deadlines(LONG, SHORT, LONG));
    }

    private static void beSlow(RankGroup group) {
        hurry(group);
        var threads = ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadCpuTime();
        if (rank == 1) sleep(SHORT.plusMillis(500));
        Contract.meet(group);
        Contract.expect(threads.getCurrentThreadCpuTime() - before < SHORT.toNanos() / 3, "a waiting rank sleeps");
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

    static void sleep(Duration duration) {
        TimedWait.await(new CompletableFuture<>(), duration);
    }

    private static void say(RankFailure failure) {
        say("lost " + failure.kind() + " " + failure.rank() + ": " + failure.getMessage());
    }

    private static void say(String line) {
        try {
            Files.writeString(
                    folder.resolve("rank" + rank), line + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
