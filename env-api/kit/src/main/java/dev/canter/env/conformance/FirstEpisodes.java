package dev.canter.env.conformance;

/**
 * When the first episodes of a shard end under random actions. Many faults show only when the task itself ends an
 * episode, so some checks lengthen their runs to get that far.
 *
 * @param steps how many steps were played
 * @param lastOwnEnding the last step in which the task, and not the time limit, ended a first episode; or 0
 * @param reachedLimit whether one of the episodes lasted until the time limit
 */
record FirstEpisodes(int steps, int lastOwnEnding, boolean reachedLimit) {
    /** Plays until each row has ended an episode or a limit is reached. A dropped step does not count as an ending. */
    static FirstEpisodes play(ShardRun run, CheckLimits limits) {
        run.env.initialize();
        int limit = run.env.spec().maxEpisodeSteps();
        boolean[] over = new boolean[run.env.rows()];
        int lastOwnEnding = 0;
        boolean reachedLimit = false;
        long start = System.nanoTime();
        while (run.rows().anyMatch(row -> !over[row])
                && limits.allowsWaitingForEnding(run.stepsTaken, System.nanoTime() - start, limit)) {
            run.step();
            for (int row : run.ended()) {
                if (over[row] || run.wasDropped(row)) continue;
                over[row] = true;
                if (run.spy.taskEnded(row)) lastOwnEnding = run.stepsTaken;
                reachedLimit |= run.env.state().episodeLength(row) == limit;
            }
        }
        return new FirstEpisodes(run.stepsTaken, lastOwnEnding, reachedLimit);
    }

    boolean ended() {
        return lastOwnEnding > 0 || reachedLimit;
    }
}
