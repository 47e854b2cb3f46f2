package dev.canter.env.conformance;

import java.time.Duration;

/**
 * How the first episodes of a shard end when they are played out. Many faults show only at an ending of the task's own,
 * which may lie beyond the length of a long run.
 *
 * @param steps how many were played
 * @param lastOwnEnding the last step in which the task itself ended a first episode, or 0
 * @param reachedLimit whether one of them lasted until the time limit
 */
record FirstEpisodes(int steps, int lastOwnEnding, boolean reachedLimit) {
    /** Plays until each row has ended an episode, or the budget allows no more. A dropped step is no ending. */
    static FirstEpisodes play(Run run, CheckLimits budget) {
        run.env.initialize();
        int limit = run.env.spec().maxEpisodeSteps();
        boolean[] over = new boolean[run.env.rows()];
        int lastOwnEnding = 0;
        boolean reachedLimit = false;
        long start = System.nanoTime();
        while (run.rows().anyMatch(row -> !over[row])
                && budget.allowsWaitingForEnding(run.tick, Duration.ofNanos(System.nanoTime() - start), limit)) {
            run.step();
            for (int row : run.ended()) {
                if (over[row] || run.wasDropped(row)) continue;
                over[row] = true;
                if (run.spy.taskEnded(row)) lastOwnEnding = run.tick;
                reachedLimit |= run.env.state().episodeLength(row) == limit;
            }
        }
        return new FirstEpisodes(run.tick, lastOwnEnding, reachedLimit);
    }

    boolean ended() {
        return lastOwnEnding > 0 || reachedLimit;
    }
}
