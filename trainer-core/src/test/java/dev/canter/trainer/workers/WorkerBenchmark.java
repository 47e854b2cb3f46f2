package dev.canter.trainer.workers;

import dev.canter.trainer.spi.ShardWorker;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;

/** What {@code scripts/worker-latency} runs: the cost of a round trip, of waiting, and of too few cores. */
final class WorkerBenchmark {
    private static final long SECOND = 1_000_000_000;

    private WorkerBenchmark() {}

    public static void main(String[] arguments) throws InterruptedException {
        long launch = System.nanoTime();
        try (Workers workers = WorkerFixture.start(null, "num_environments=1")) {
            print("start of a worker", (System.nanoTime() - launch) / 1e6, "ms");
            print("round trip, with a trivial step", lockStep(workers.shards()), "microseconds");
            ProcessHandle worker = WorkerFixture.processes().getFirst();
            Duration before = worker.info().totalCpuDuration().orElseThrow();
            Thread.sleep(Duration.ofSeconds(5));
            Duration used = worker.info().totalCpuDuration().orElseThrow().minus(before);
            print("idle worker", 100.0 * used.toNanos() / (5 * SECOND), "% of a core");
        }
        for (String isolation : List.of("thread", "process")) {
            try (Workers workers = WorkerFixture.start(
                    null,
                    "env.isolation=" + isolation,
                    "num_environments=16",
                    "env.workers=16",
                    "env.sleep_micros=1000",
                    // Otherwise the optimising compilers of 16 JVMs would dominate the measurement.
                    "env.worker_java_options=[-XX:TieredStopAtLevel=1]")) {
                String label = "16 " + isolation + " workers that sleep 1 ms, ";
                print(label + "in lock-step", lockStep(workers.shards()), "microseconds a step");
                print(label + "each at its own pace", freely(workers.shards()), "microseconds a step");
            }
        }
        print("a sleep of 1 ms alone", median(() -> LockSupport.parkNanos(1_000_000), 1), "microseconds");
    }

    private static double lockStep(List<ShardWorker> shards) {
        return median(
                () -> {
                    for (ShardWorker shard : shards) shard.submit();
                    for (ShardWorker shard : shards) shard.await();
                },
                shards.size() > 1 ? 12 : 4);
    }

    /** One thread serves whichever shard has finished. */
    private static double freely(List<ShardWorker> shards) {
        Queue<ShardWorker> finished = new ConcurrentLinkedQueue<>();
        var waiting = new Semaphore(0);
        for (ShardWorker shard : shards) {
            shard.onFinish(() -> {
                finished.add(shard);
                waiting.release();
            });
            shard.submit();
        }
        return shards.size()
                * median(
                        () -> {
                            waiting.acquireUninterruptibly();
                            ShardWorker shard = finished.remove();
                            shard.await();
                            shard.submit();
                        },
                        4);
    }

    /** Times rounds in ten batches, discards five as warm-up, and returns the median batch's microseconds a round. */
    private static double median(Runnable round, int seconds) {
        double[] means = new double[10];
        for (int batch = 0; batch < means.length; batch++) {
            long start = System.nanoTime();
            long rounds = 0;
            for (; System.nanoTime() - start < seconds * SECOND / means.length; rounds++) round.run();
            means[batch] = (System.nanoTime() - start) / 1e3 / rounds;
        }
        Arrays.sort(means, 5, 10);
        return means[7];
    }

    private static void print(String what, double value, String unit) {
        System.out.printf(Locale.ROOT, "%-60s %8.1f %s%n", what, value, unit);
    }
}
