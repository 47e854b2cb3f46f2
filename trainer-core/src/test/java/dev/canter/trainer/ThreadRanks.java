package dev.canter.trainer;

import dev.canter.transport.ranks.Deadlines;
import dev.canter.transport.ranks.LocalRanks;
import dev.canter.transport.ranks.RankGroup;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Runs the ranks of a training as threads, over real shared memory. */
public final class ThreadRanks {
    private static final Duration LONG = Duration.ofSeconds(60);

    private ThreadRanks() {}

    public static TrainingResult train(int size, IntFunction<Training.Builder> builders) {
        return results(start(size, builders, (_, builder) -> builder.run())).getFirst();
    }

    public static List<TrainingResult> results(List<CompletableFuture<TrainingResult>> ranks) {
        return ranks.stream().map(CompletableFuture::join).toList();
    }

    /** What each rank threw. */
    public static List<Throwable> failures(List<CompletableFuture<TrainingResult>> ranks) {
        return ranks.stream().map(CompletableFuture::exceptionNow).toList();
    }

    /** Returns when all have ended, in whichever way. */
    public static List<CompletableFuture<TrainingResult>> start(
            int size,
            IntFunction<Training.Builder> builders,
            BiFunction<Integer, Training.Builder, TrainingResult> runner) {
        List<RankGroup> groups = LocalRanks.inThisProcess(
                size, Path.of(System.getProperty("java.io.tmpdir")), new Deadlines(LONG, LONG, LONG));
        try (ExecutorService threads = Executors.newFixedThreadPool(size)) {
            return IntStream.range(0, size)
                    .mapToObj(rank -> CompletableFuture.supplyAsync(
                            () -> runner.apply(rank, builders.apply(rank).ranks(groups.get(rank))), threads))
                    .toList();
        }
    }
}
