package dev.canter.transport.ranks;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;

/** One of two ranks that time {@link RankGroup#sum} by size, for {@code scripts/allreduce-cost}. */
final class AllReduceBenchmark {
    private static final int[] KILOBYTES = {1, 4, 16, 64, 256, 1024, 4096, 16_384, 65_536};
    private static final int BATCHES = 9;
    private static final double BATCH_SECONDS = 0.05;

    private AllReduceBenchmark() {}

    /** Takes the folder for shared memory or heartbeats. */
    public static void main(String[] arguments) {
        try (RankGroup group = join(Path.of(arguments[0]))) {
            for (int kilobytes : new int[] {1, 1024, 1}) time(group, kilobytes);
            double[] seconds = Arrays.stream(KILOBYTES)
                    .mapToDouble(kilobytes -> time(group, kilobytes))
                    .toArray();
            if (group.rank() == 0) print(seconds);
        }
    }

    private static RankGroup join(Path folder) {
        Duration minute = Duration.ofMinutes(1);
        var deadlines = new Deadlines(minute, minute, minute);
        String rank = System.getenv("OMPI_COMM_WORLD_RANK");
        if (rank != null) {
            return MpiRanks.join(
                    new RankPlacement(Integer.parseInt(rank), 2, 2, 1, "mpirun", "benchmark"), folder, deadlines);
        }
        if (LocalRanks.wasStarted()) return LocalRanks.follow(deadlines);
        var command = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:+UseSerialGC",
                "--class-path=" + System.getProperty("java.class.path"),
                AllReduceBenchmark.class.getName(),
                folder.toString());
        return LocalRanks.lead(2, command, folder, deadlines);
    }

    /** Seconds a call, in the median batch. The first batch only finds how many calls fill one. */
    private static double time(RankGroup group, int kilobytes) {
        float[] values = new float[kilobytes * 1024 / Float.BYTES];
        double[] seconds = new double[BATCHES];
        int calls = 2;
        for (int batch = -1; batch < BATCHES; batch++) {
            long start = System.nanoTime();
            for (int i = 0; i < calls; i++) group.sum(values);
            double[] mean = {(System.nanoTime() - start) / 1e9 / calls / group.size()};
            group.sum(mean);
            if (batch >= 0) seconds[batch] = mean[0];
            calls = (int) Math.ceil(BATCH_SECONDS / mean[0]);
        }
        Arrays.sort(seconds);
        return seconds[BATCHES / 2];
    }

    /** Fits time = latency + bytes / bandwidth by least squares of the relative errors, so that all sizes count. */
    private static void print(double[] seconds) {
        double uu = 0;
        double uv = 0;
        double vv = 0;
        double us = 0;
        double vs = 0;
        for (int i = 0; i < seconds.length; i++) {
            System.out.printf(Locale.ROOT, "%8d KB %10.1f us%n", KILOBYTES[i], seconds[i] * 1e6);
            double u = 1 / seconds[i];
            double v = KILOBYTES[i] * 1024.0 / seconds[i];
            uu += u * u;
            uv += u * v;
            vv += v * v;
            us += u;
            vs += v;
        }
        double determinant = uu * vv - uv * uv;
        System.out.printf(
                Locale.ROOT,
                "fit: %.1f us + bytes / %.2f GB/s%n",
                (us * vv - vs * uv) / determinant * 1e6,
                determinant / (vs * uu - us * uv) / 1e9);
    }
}
