package dev.canter.reporting.worker;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.canter.reporting.ReportOptions;
import dev.canter.reporting.files.RunFiles;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The {@link Reporter}'s statistics: the totals of the whole run, the recent episodes and the recent speed. */
final class RunningTotals {
    /** The number of updates over which the speed is averaged, if the window of episodes is automatic. */
    private static final int DEFAULT_SPEED_UPDATES = 50;

    private final int speedUpdates;
    private final RecentEpisodes recent;
    private final Deque<TimedUpdate> latestUpdates = new ArrayDeque<>();
    private long episodes;
    private long steps;
    private long nanos;

    private record TimedUpdate(long steps, long nanos) {}

    RunningTotals(int windowSize, List<String> metricNames) {
        this.speedUpdates = windowSize == ReportOptions.AUTOMATIC_WINDOW ? DEFAULT_SPEED_UPDATES : windowSize;
        this.recent = new RecentEpisodes(windowSize, metricNames);
    }

    /** Adds an update, given the steps and time of the whole run so far. */
    void add(long update, long stepsSoFar, long nanosSoFar, EpisodesByStart ofUpdate) {
        addTiming(stepsSoFar - steps, nanosSoFar - nanos);
        recent.add(update, ofUpdate);
        for (EpisodeTotals ended : ofUpdate.ended.values()) episodes += ended.episodes();
        steps = stepsSoFar;
        nanos = nanosSoFar;
    }

    private void addTiming(long updateSteps, long updateNanos) {
        if (latestUpdates.size() == speedUpdates) latestUpdates.removeFirst();
        latestUpdates.addLast(new TimedUpdate(updateSteps, updateNanos));
    }

    RecentEpisodes recent() {
        return recent;
    }

    long episodes() {
        return episodes;
    }

    long steps() {
        return steps;
    }

    double recentStepsPerSecond() {
        long stepSum = 0;
        long nanoSum = 0;
        for (TimedUpdate update : latestUpdates) {
            stepSum += update.steps;
            nanoSum += update.nanos;
        }
        return nanoSum == 0 ? 0 : stepSum * 1e9 / nanoSum;
    }

    ObjectNode toJson() {
        ObjectNode json = RunFiles.JSON.createObjectNode();
        json.put("episodes", episodes).put("steps", steps).put("nanos", nanos).set("recent", recent.toJson());
        ArrayNode updates = json.putArray("updates");
        for (TimedUpdate update : latestUpdates) {
            updates.addObject().put("steps", update.steps).put("nanos", update.nanos);
        }
        return json;
    }

    void restore(JsonNode json) {
        episodes = json.required("episodes").asLong();
        steps = json.required("steps").asLong();
        nanos = json.required("nanos").asLong();
        recent.restore(json.required("recent"));
        for (JsonNode update : json.required("updates")) {
            addTiming(
                    update.required("steps").asLong(), update.required("nanos").asLong());
        }
    }
}
