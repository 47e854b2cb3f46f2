package dev.canter.policy.pretrained;

import dev.canter.policy.spec.InputSpec;
import java.util.Arrays;

/** Stands in for statistics that weights were trained without, so that training does not shift what they read. */
final class FixedStatistics {
    /** No run adds enough samples to move statistics that count this many. */
    private static final long IMMOVABLE = 1L << 62;

    private FixedStatistics() {}

    static void give(Transfer transfer, InputSpec input, double deviation) {
        double[] variance = new double[input.shape().channels()];
        Arrays.fill(variance, deviation * deviation);
        transfer.giveStatistics(input, new double[variance.length], variance, IMMOVABLE);
        transfer.note("The file has no statistics of " + input.name() + ", so these stay fixed");
    }
}
