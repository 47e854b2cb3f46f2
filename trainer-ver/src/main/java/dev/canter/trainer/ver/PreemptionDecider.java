package dev.canter.trainer.ver;

import dev.canter.policy.Collective;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;

/**
 * Plans how long the ranks collect, so that a whole cycle of collecting and learning has the most steps per second.
 * Every rank makes the same plan from the same measurements. A single rank is never cut short, because no other waits
 * for it.
 */
final class PreemptionDecider {
    /**
     * The plan uses the median speed and learning time of this many rollouts. A mean would be skewed by the first
     * rollout, which runs before the JIT compiler has done its work.
     */
    static final int WINDOW = 5;

    /**
     * A time to collect for.
     *
     * @param steps what each rank is expected to have by then, on average
     * @param cutsShort whether some rank would not be full, so that the time must be enforced
     */
    record Plan(double seconds, double steps, boolean cutsShort) {}

    private record Rollout(double secondsPerStep, double learnSeconds) {}

    private final long quota;
    private final boolean overlap;
    private final ArrayDeque<Rollout> window = new ArrayDeque<>();

    PreemptionDecider(long quota, boolean overlap) {
        this.quota = quota;
        this.overlap = overlap;
    }

    /** Records a rollout of this rank. The learning time excludes waiting for other ranks. */
    void observe(long steps, double collectSeconds, double learnSeconds) {
        if (window.size() == WINDOW) window.removeFirst();
        window.addLast(new Rollout(collectSeconds / (double) steps, learnSeconds));
    }

    /** Exchanges the measurements and plans the next rollout. All ranks must call it together. */
    Plan plan(Collective ranks) {
        int size = ranks.size();
        // Each rank fills its own two places, so the sum gives every rank all ranks' measurements.
        double[] measurements = new double[2 * size];
        measurements[ranks.rank()] = 1 / lowMedian(Rollout::secondsPerStep);
        measurements[size + ranks.rank()] = lowMedian(Rollout::learnSeconds);
        ranks.sum(measurements);
        return plan(
                Arrays.copyOf(measurements, size),
                Arrays.stream(measurements, size, 2 * size).max().orElseThrow());
    }

    /** The plan for ranks that collect at these rates, in steps per second. */
    Plan plan(double[] rates, double learnSeconds) {
        // The steps of all ranks grow linearly between the times at which one rank's rollout becomes full. So the best
        // time is one of those, or with overlap the time at which learning ends.
        double[] fullTimes =
                Arrays.stream(rates).map(rate -> (double) quota / rate).sorted().toArray();
        double slowest = fullTimes[fullTimes.length - 1];
        double best = fullTimes[0];
        for (double fullTime : fullTimes) {
            double seconds = overlap ? Math.clamp(learnSeconds, fullTime, slowest) : fullTime;
            if (speed(rates, seconds, learnSeconds) >= speed(rates, best, learnSeconds)) best = seconds;
        }
        return new Plan(best, steps(rates, best) / rates.length, best < slowest);
    }

    private double speed(double[] rates, double seconds, double learnSeconds) {
        return steps(rates, seconds) / (overlap ? Math.max(seconds, learnSeconds) : seconds + learnSeconds);
    }

    private double steps(double[] rates, double seconds) {
        return Arrays.stream(rates)
                .map(rate -> Math.min((double) quota, rate * seconds))
                .sum();
    }

    private double lowMedian(ToDoubleFunction<Rollout> measurement) {
        return window.stream().mapToDouble(measurement).sorted().toArray()[(window.size() - 1) / 2];
    }
}
