package dev.canter.env;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers what a simulator reports between two decisions. The {@link Step} that receives it does the checking. */
final class HeldReports {
    private static final class Metric {
        final String name;
        double value;

        Metric(String name) {
            this.name = name;
        }
    }

    private final List<Metric> metrics = new ArrayList<>();
    private double reward;
    private double duration;
    private boolean timed;
    private @Nullable String dropReason;

    void addReward(double more) {
        reward += more;
    }

    void addDuration(double more) {
        timed = true;
        // A negative part must reach the check rather than vanish in the sum.
        if (duration >= 0) duration = more < 0 ? more : duration + more;
    }

    void forgetDuration() {
        duration = 0;
        timed = false;
    }

    void metric(String name, double value) {
        int at = 0;
        while (at < metrics.size() && !metrics.get(at).name.equals(name)) at++;
        if (at == metrics.size()) metrics.add(new Metric(name));
        metrics.get(at).value = value;
    }

    void drop(String reason) {
        if (dropReason == null) dropReason = reason;
    }

    void moveTo(Step step) {
        if (dropReason != null) step.drop(dropReason);
        step.reward(reward);
        if (timed) step.duration(duration);
        for (int i = 0; i < metrics.size(); i++) step.metric(metrics.get(i).name, metrics.get(i).value);
        dropReason = null;
        reward = 0;
        forgetDuration();
    }
}
