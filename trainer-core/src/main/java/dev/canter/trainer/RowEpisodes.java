package dev.canter.trainer;

import dev.canter.reporting.worker.EpisodeTotals;
import dev.canter.reporting.worker.EpisodesByStart;
import java.util.Arrays;
import java.util.List;

/**
 * One row's running episode, and those that it has ended in the update under way. It is synchronised because a trainer
 * may be collecting the next rollout while the last is reported.
 */
final class RowEpisodes {
    static final int SAVED_VALUES = 3;

    private final EpisodeTotals begunEarlier;
    private final EpisodeTotals begunNow;
    private final double[] noMetrics;
    private long update;
    private long earlierStart;
    private long shortest;

    /** The update in which the running episode began. */
    private long start;

    private long steps;
    private double returnSoFar;

    /** A trainer may record only the ends of episodes, and {@link #steps} then stays 0. */
    private boolean stepsAreKnown;

    RowEpisodes(List<String> metrics, long update) {
        this.update = update;
        start = update == 1 ? EpisodesByStart.FIRST : update;
        begunEarlier = new EpisodeTotals(metrics);
        begunNow = new EpisodeTotals(metrics);
        noMetrics = new double[metrics.size()];
        Arrays.fill(noMetrics, Double.NaN);
    }

    synchronized void step(float reward) {
        steps++;
        returnSoFar += reward;
    }

    synchronized void end(double episodeReturn, long length, double[] metrics, int offset) {
        if (start != update) earlierStart = start;
        (start == update ? begunNow : begunEarlier).add(episodeReturn, length, metrics, offset);
        if (shortest == 0 || length < shortest) shortest = length;
        stepsAreKnown = steps + 1 == length;
        beginNext();
    }

    synchronized void beginNext() {
        start = update;
        steps = 0;
        returnSoFar = 0;
    }

    synchronized void excludeRunning() {
        start = EpisodesByStart.LEFT_OUT;
    }

    /** The length of the shortest episode that ended in this update, or 0. */
    synchronized long shortestEnded() {
        return shortest;
    }

    /** Moves the update's episodes to {@code all}, given the length of the shortest that any row has ended in it. */
    synchronized void endUpdate(EpisodesByStart all, long shortestOfAll) {
        if (begunEarlier.episodes() > 0) all.ended(earlierStart).addAll(begunEarlier);
        if (begunNow.episodes() > 0) all.ended(update).addAll(begunNow);
        // A running episode that is shorter than any that has ended is counted as begun in the next update. That
        // selects nothing by length, and the means of a task with episodes of equal length need not wait for it.
        if (stepsAreKnown && start == update && steps < shortestOfAll) {
            start++;
        } else {
            all.running(start).add(returnSoFar, steps, noMetrics, 0);
        }
        begunEarlier.clear();
        begunNow.clear();
        shortest = 0;
        stepsAreKnown = false;
        update++;
    }

    synchronized void save(double[] values, int offset) {
        values[offset] = (double) start;
        values[offset + 1] = (double) steps;
        values[offset + 2] = returnSoFar;
    }

    synchronized void load(double[] values, int offset) {
        start = (long) values[offset];
        steps = (long) values[offset + 1];
        returnSoFar = values[offset + 2];
    }
}
