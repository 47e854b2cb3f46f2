package dev.canter.env;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects what a {@link CallbackEnv}'s simulator reports between two decisions, to pass it to a {@link Step}. */
final class BufferedStep {
    private final List<String> metricNames = new ArrayList<>();
    private double[] metricValues = {};
    private double reward;
    private double duration;
    private boolean hasDuration;
    private @Nullable String dropReason;

    void addReward(double more) {
        reward += more;
    }

    void addDuration(double more) {
        hasDuration = true;
        // A negative part replaces the sum, so that Step.duration() sees and refuses it.
        if (duration >= 0) duration = more < 0 ? more : duration + more;
    }

    void clearDuration() {
        duration = 0;
        hasDuration = false;
    }

    void metric(String name, double value) {
        if (!metricNames.contains(name)) {
            metricNames.add(name);
            metricValues = Arrays.copyOf(metricValues, metricNames.size());
        }
        metricValues[metricNames.indexOf(name)] = value;
    }

    void drop(String reason) {
        if (dropReason == null) dropReason = reason;
    }

    void flushTo(Step step) {
        if (dropReason != null) step.drop(dropReason);
        step.reward(reward);
        if (hasDuration) step.duration(duration);
        for (int i = 0; i < metricValues.length; i++) step.metric(metricNames.get(i), metricValues[i]);
        dropReason = null;
        reward = 0;
        clearDuration();
    }
}
