package dev.canter.reporting.worker;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.canter.reporting.ReportOptions;
import dev.canter.reporting.files.RunFiles;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Chooses the <i>window</i>: the episodes over which a run's mean return and metrics are taken. The episodes that ended
 * most recently would be a biased sample, because short ones end first. So episodes are grouped by their start, the
 * update in which they began, and a group is <i>complete</i> once all its episodes and all earlier ones have ended. The
 * window holds the newest complete groups.
 *
 * <p>The window is summed afresh at each update: a running sum would drift, and never recover from an infinite return.
 */
final class RecentEpisodes {
    /** An automatic window holds at least this many episodes, if so many have ended. */
    private static final int MIN_EPISODES = 20;

    /** An automatic window takes older groups until it holds this many episodes, or spans a tenth of the run. */
    private static final int TARGET_EPISODES = 100;

    private static final int RUN_LENGTH_DIVISOR = 10;

    /** Choosing the best policy, or stopping a run early, takes at least this many episodes. */
    private static final int MIN_EPISODES_TO_DECIDE = 10;

    /** For this many updates, an episode that is longer than any ended one may keep its group incomplete. */
    private static final int OVERDUE_UPDATES = 10;

    /** Until the first window exists, this many episodes must have ended for each one that counts as overdue. */
    private static final int ENDED_PER_OVERDUE = 100;

    private final int windowSize;
    private final List<String> metricNames;
    private final NavigableMap<Long, EpisodeTotals> ended = new TreeMap<>();
    private EpisodeTotals window;

    /** The complete groups as of the last update, with overdue episodes counted as they stand. */
    private final NavigableMap<Long, EpisodeTotals> complete = new TreeMap<>();

    /** Episodes that began before this update are ignored. */
    private long firstStart = EpisodesByStart.FIRST;

    /** The start of the oldest group that is not complete. */
    private long firstIncomplete = EpisodesByStart.FIRST;

    private long longestEnded;

    /** {@code windowSize} is a number of updates, or {@link ReportOptions#AUTOMATIC_WINDOW}. */
    RecentEpisodes(int windowSize, List<String> metricNames) {
        this.windowSize = windowSize;
        this.metricNames = metricNames;
        window = new EpisodeTotals(metricNames);
    }

    void add(long update, EpisodesByStart episodes) {
        episodes.ended.forEach((start, totals) -> {
            longestEnded = Math.max(longestEnded, totals.longest());
            if (start >= firstStart) group(ended, start).addAll(totals);
        });
        NavigableMap<Long, EpisodeTotals> running = episodes.running.tailMap(firstStart, true);
        firstIncomplete = running.tailMap(firstIncomplete, true).entrySet().stream()
                .filter(group -> !isOverdue(update - group.getKey(), group.getValue()))
                .mapToLong(Map.Entry::getKey)
                .findFirst()
                .orElse(update + 1);

        complete.clear();
        ended.headMap(firstIncomplete)
                .forEach((start, totals) -> group(complete, start).addAll(totals));
        running.headMap(firstIncomplete)
                .forEach((start, totals) -> group(complete, start).addAll(totals));
        if (complete.isEmpty()) return;
        window = sum(newest(complete, 1));
        firstStart = newest(complete, MIN_EPISODES_TO_DECIDE).firstKey();
        ended.headMap(firstStart).clear();
    }

    /**
     * Whether to stop waiting for running episodes, and count them with their figures so far. They may never end, as
     * when a policy has learned to survive in a task with no time limit, which would freeze the means.
     */
    private boolean isOverdue(long age, EpisodeTotals running) {
        if (age < OVERDUE_UPDATES || running.longest() <= longestEnded) return false;
        return window.episodes() > 0 || sum(ended).episodes() >= ENDED_PER_OVERDUE * running.episodes();
    }

    /** The newest of {@code groups} that make up a window, and as many older ones as {@code minEpisodes} takes. */
    private NavigableMap<Long, EpisodeTotals> newest(NavigableMap<Long, EpisodeTotals> groups, int minEpisodes) {
        long episodes = 0;
        for (Map.Entry<Long, EpisodeTotals> group : groups.descendingMap().entrySet()) {
            if (episodes >= minEpisodes && !isInWindow(group.getKey(), groups.lastKey(), episodes)) {
                return groups.tailMap(group.getKey(), false);
            }
            episodes += group.getValue().episodes();
        }
        return groups;
    }

    private boolean isInWindow(long start, long newest, long episodes) {
        if (windowSize != ReportOptions.AUTOMATIC_WINDOW) return newest - Math.max(start, 1) < windowSize;
        return episodes < MIN_EPISODES || (episodes < TARGET_EPISODES && newest - start < newest / RUN_LENGTH_DIVISOR);
    }

    private EpisodeTotals group(Map<Long, EpisodeTotals> groups, long start) {
        return groups.computeIfAbsent(start, _ -> new EpisodeTotals(metricNames));
    }

    private EpisodeTotals sum(Map<Long, EpisodeTotals> groups) {
        var sum = new EpisodeTotals(metricNames);
        groups.values().forEach(sum::addAll);
        return sum;
    }

    /** Ignores the episodes that began up to this update. The window stays as it is until a later group is complete. */
    void restartAfter(long update) {
        ended.clear();
        firstStart = update + 1;
        firstIncomplete = update + 1;
        complete.clear();
    }

    /** Like {@link #restartAfter}, but also empties the window, because the task has changed. */
    void forgetUpTo(long update) {
        restartAfter(update);
        window = new EpisodeTotals(metricNames);
        longestEnded = 0;
    }

    /** The totals of the window, which the caller must not change. */
    EpisodeTotals window() {
        return window;
    }

    long lastCompleteStart() {
        return firstIncomplete - 1;
    }

    /** The window as it would be if it ended with this update; empty if it has too few episodes for a decision. */
    Optional<EpisodeTotals> windowForDecision(long update) {
        return Optional.of(sum(newest(complete.headMap(update, true), MIN_EPISODES_TO_DECIDE)))
                .filter(totals -> totals.episodes() >= MIN_EPISODES_TO_DECIDE);
    }

    ObjectNode toJson() {
        ObjectNode json = RunFiles.JSON.createObjectNode();
        json.put("first_start", firstStart).put("first_open", firstIncomplete).put("longest", longestEnded);
        json.set("window", window.toJson());
        EpisodesByStart.writeGroups(ended, json.putObject("ended"));
        return json;
    }

    void restore(JsonNode json) {
        firstStart = json.required("first_start").asLong();
        firstIncomplete = json.required("first_open").asLong();
        longestEnded = json.required("longest").asLong();
        window = EpisodeTotals.fromJson(json.required("window"), metricNames);
        EpisodesByStart.readGroups(json.required("ended"), metricNames, ended);
    }
}
