package dev.canter.reporting.worker;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/**
 * Converts the episode statistics in checkpoints of format 1 to the present JSON. That format recorded neither the
 * update in which an episode began nor the length of the longest episode. Newer JSON is returned unchanged.
 */
final class Format1Episodes {
    private Format1Episodes() {}

    /** Upgrades a saved {@link RunningTotals}. Its old means are reported until the resumed run has new ones. */
    static JsonNode upgradeWindow(JsonNode saved, List<String> metricNames) {
        if (saved.has("recent")) return saved;
        var window = new EpisodeTotals(metricNames);
        for (JsonNode update : saved.required("updates")) window.addAll(read(update.required("finished"), metricNames));
        if (window.episodes() == 0) window = read(saved.required("last_with_episodes"), metricNames);
        ObjectNode recent = new RecentEpisodes(1, metricNames).toJson().set("window", window.toJson());
        return saved.<ObjectNode>deepCopy().set("recent", recent);
    }

    /** Upgrades a saved {@link EpisodesByStart}. Its episodes count as finished, but towards no mean. */
    static JsonNode upgradeUpdate(JsonNode saved, List<String> metricNames) {
        if (saved.has("ended")) return saved;
        var episodes = new EpisodesByStart(metricNames);
        episodes.ended(EpisodesByStart.LEFT_OUT).addAll(read(saved, metricNames));
        return episodes.toTree();
    }

    /** The mean length stands in for the longest. */
    private static EpisodeTotals read(JsonNode totals, List<String> metricNames) {
        long episodes = Math.max(1, totals.required("episodes").asLong());
        long meanLength = totals.required("length").asLong() / episodes;
        return EpisodeTotals.fromJson(totals.<ObjectNode>deepCopy().put("longest", meanLength), metricNames);
    }
}
