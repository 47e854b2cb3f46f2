package dev.canter.policy.kernel;

import java.util.stream.IntStream;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** Prints the most GFLOP/s that all cores reach together, in fused multiply-adds that touch no memory. */
public final class PeakBenchmark {
    private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
    private static final int SUMS = 10;

    private PeakBenchmark() {}

    public static void main(String[] arguments) {
        int cores = Runtime.getRuntime().availableProcessors();
        for (int warmUp = 0; warmUp < 20_000; warmUp++) spin(100);
        int turns = 20_000_000;
        double best = 0;
        for (int attempt = 0; attempt < 20; attempt++) {
            long start = System.nanoTime();
            double sum = IntStream.range(0, cores)
                    .parallel()
                    .mapToDouble(unused -> spin(turns))
                    .sum();
            if (sum > 0) {
                best = Math.max(best, 2.0 * SUMS * SPECIES.length() * turns * cores / (System.nanoTime() - start));
            }
        }
        System.out.println(Math.round(best));
    }

    /** Enough independent sums to hide the latency of two multiply-add units. */
    private static float spin(int turns) {
        var x = FloatVector.broadcast(SPECIES, 1e-3f);
        var a = x.add(1);
        var b = x.add(2);
        var c = x.add(3);
        var d = x.add(4);
        var e = x.add(5);
        var f = x.add(6);
        var g = x.add(7);
        var h = x.add(8);
        var i = x.add(9);
        var j = x.add(10);
        for (int turn = 0; turn < turns; turn++) {
            a = x.fma(x, a);
            b = x.fma(x, b);
            c = x.fma(x, c);
            d = x.fma(x, d);
            e = x.fma(x, e);
            f = x.fma(x, f);
            g = x.fma(x, g);
            h = x.fma(x, h);
            i = x.fma(x, i);
            j = x.fma(x, j);
        }
        return a.add(b).add(c).add(d).add(e).add(f).add(g).add(h).add(i).add(j).lane(0);
    }
}
