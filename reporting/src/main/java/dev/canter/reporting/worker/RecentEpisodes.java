package dev.canter.reporting.worker;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.canter.reporting.ReportOptions;
import dev.canter.reporting.files.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Chooses the episodes that a run's means are taken over. Those that have ended lately are a biased sample, as short
 * ones end first. So episodes are grouped by the update in which they began, and a group is used only once all its
 * episodes and all earlier ones have ended.
 *
 * <p>Means are summed afresh from the groups: a running sum would drift, and never recover from an infinite return.
 */
final class RecentEpisodes {
    /** An automatic window holds at least so many episodes, if there have been that many. */
    private static final int FEWEST = 20;

    /** It reaches back for more until it holds so many, or spans a tenth of the run so far. */
    private static final int ENOUGH = 100;

    private static final int SHARE_OF_RUN = 10;

    /** No policy is picked and no run is stopped on fewer episodes than these. */
    private static final int FEWEST_TO_DECIDE = 10;

    /** The updates for which episodes that are longer than any before may hold up the means. */
    private static final int PATIENCE = 10;

    /** Before there are means, so many episodes must have ended for each one that is no longer waited for. */
    private static final int ENDED_FOR_EACH_RUNNING = 100;

    private final int size;
    private final List<String> metricNames;
    private final NavigableMap<Long, EpisodeTotals> ended = new TreeMap<>();
    private EpisodeTotals window;

    /** The groups that could be used at the last update. */
    private final NavigableMap<Long, EpisodeTotals> usable = new TreeMap<>();

    /** Episodes that began before this update are ignored. */
    private long firstStart = EpisodesByStart.FIRST;

    /** The groups before this update may be used. */
    private long firstOpen = EpisodesByStart.FIRST;

    private long longest;

    /** {@code size} is a number of updates, or {@link ReportOptions#AUTOMATIC_WINDOW}. */
    RecentEpisodes(int size, List<String> metricNames) {
        this.size = size;
        this.metricNames = metricNames;
        window = new EpisodeTotals(metricNames);
    }

    void add(long update, EpisodesByStart episodes) {
        episodes.ended.forEach((start, totals) -> {
            longest = Math.max(longest, totals.longest());
            if (start >= firstStart) group(ended, start).addAll(totals);
        });
        NavigableMap<Long, EpisodeTotals> running = episodes.running.tailMap(firstStart, true);
        firstOpen = running.tailMap(firstOpen, true).entrySet().stream()
                .filter(group -> !isOverdue(update - group.getKey(), group.getValue()))
                .mapToLong(Map.Entry::getKey)
                .findFirst()
                .orElse(update + 1);

        usable.clear();
        ended.headMap(firstOpen).forEach((start, totals) -> group(usable, start).addAll(totals));
        running.headMap(firstOpen)
                .forEach((start, totals) -> group(usable, start).addAll(totals));
        if (usable.isEmpty()) return;
        window = sum(newest(usable, 1));
        firstStart = newest(usable, FEWEST_TO_DECIDE).firstKey();
        ended.headMap(firstStart).clear();
    }

    /**
     * Whether running episodes are to count as they stand. They may never end, as when a policy has learned to survive
     * in a task with no time limit, and the means would then stay those of an early policy.
     */
    private boolean isOverdue(long age, EpisodeTotals running) {
        if (age < PATIENCE || running.longest() <= longest) return false;
        return window.episodes() > 0 || sum(ended).episodes() >= ENDED_FOR_EACH_RUNNING * running.episodes();
    }

    /** The groups of a window that ends with the last of {@code groups}, and further ones to hold so many episodes. */
    private NavigableMap<Long, EpisodeTotals> newest(NavigableMap<Long, EpisodeTotals> groups, int fewest) {
        long episodes = 0;
        for (Map.Entry<Long, EpisodeTotals> group : groups.descendingMap().entrySet()) {
            if (episodes >= fewest && !reachesBack(group.getKey(), groups.lastKey(), episodes)) {
                return groups.tailMap(group.getKey(), false);
            }
            episodes += group.getValue().episodes();
        }
        return groups;
    }

    private boolean reachesBack(long start, long newest, long episodes) {
        if (size != ReportOptions.AUTOMATIC_WINDOW) return newest - Math.max(start, 1) < size;
        return episodes < FEWEST || (episodes < ENOUGH && newest - start < newest / SHARE_OF_RUN);
    }

    private EpisodeTotals group(Map<Long, EpisodeTotals> groups, long start) {
        return groups.computeIfAbsent(start, _ -> new EpisodeTotals(metricNames));
    }

    private EpisodeTotals sum(Map<Long, EpisodeTotals> groups) {
        var sum = new EpisodeTotals(metricNames);
        groups.values().forEach(sum::addAll);
        return sum;
    }

    /** Ignores the episodes that began up to this update. The window stays as it is until a later group is whole. */
    void restartAfter(long update) {
        ended.clear();
        firstStart = update + 1;
        firstOpen = update + 1;
        usable.clear();
    }

    /** Also empties the window, whose episodes are those of another task. */
    void forgetUpTo(long update) {
        restartAfter(update);
        window = new EpisodeTotals(metricNames);
        longest = 0;
    }

    /** The chosen episodes, not to be changed. */
    EpisodeTotals window() {
        return window;
    }

    /** The last update whose episodes may be used. */
    long lastUpdate() {
        return firstOpen - 1;
    }

    /** A window that ends with this update, if there are enough episodes to decide by. */
    Optional<EpisodeTotals> toDecideBy(long update) {
        return Optional.of(sum(newest(usable.headMap(update, true), FEWEST_TO_DECIDE)))
                .filter(totals -> totals.episodes() >= FEWEST_TO_DECIDE);
    }

    void writeTo(JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeNumberField("first_start", firstStart);
        json.writeNumberField("first_open", firstOpen);
        json.writeNumberField("longest", longest);
        json.writeFieldName("window");
        window.writeTo(json);
        EpisodesByStart.write(json, "ended", ended);
        json.writeEndObject();
    }

    /** Restores the field {@code recent} of a saved {@link RunningTotals}. */
    void read(Json savedWindow) throws IOException {
        if (!savedWindow.has("recent")) {
            // Format 1 has no starts. Its means are shown until there are new ones.
            for (Json update : savedWindow.get("updates").items()) {
                window.addAll(EpisodeTotals.read(update.get("finished"), metricNames));
            }
            if (window.episodes() == 0) window = EpisodeTotals.read(savedWindow.get("last_with_episodes"), metricNames);
            return;
        }
        Json saved = savedWindow.get("recent");
        firstStart = saved.get("first_start").asLong();
        firstOpen = saved.get("first_open").asLong();
        longest = saved.get("longest").asLong();
        window = EpisodeTotals.read(saved.get("window"), metricNames);
        ended.putAll(EpisodesByStart.read(saved.get("ended"), metricNames));
    }
}
