package dev.canter.reporting.worker;

import dev.canter.reporting.Report;
import dev.canter.reporting.RunState;
import dev.canter.reporting.RunStatus;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.StringJoiner;
import java.util.function.ToDoubleFunction;

/** Words a run's figures for people. */
final class StatusText {
    private static final int BAR_CELLS = 14;
    private static final int MAX_BAR_LENGTH = 79;

    private StatusText() {}

    /** One line that fits a terminal of 80 columns. */
    static String bar(RunStatus status, boolean unicode) {
        int filled = percent(status.progress()) * BAR_CELLS / 100;
        String cells = (unicode ? "█" : "#").repeat(filled) + (unicode ? "░" : "-").repeat(BAR_CELLS - filled);
        String percent = percent(status.progress()) + "%";
        StringJoiner text = new StringJoiner("  ");
        text.add(" ".repeat(4 - percent.length()) + percent + " " + cells);
        text.add(Figures.count((double) status.steps()) + " steps");
        status.reward().ifPresent(reward -> text.add("return " + Figures.number(reward)));
        text.add(Figures.count(status.stepsPerSecond()) + " steps/s");
        OptionalDouble left = status.secondsLeft();
        text.add(
                left.isPresent() ? Figures.duration(left.getAsDouble()) + " left" : Figures.duration(status.seconds()));
        return text.toString().substring(0, Math.min(text.length(), MAX_BAR_LENGTH));
    }

    static String line(RunStatus status) {
        StringJoiner text = start(status.progress(), status.steps(), status.updates());
        status.reward().ifPresent(reward -> text.add("return " + Figures.number(reward)));
        text.add("episodes " + status.episodes());
        text.add(Figures.count(status.stepsPerSecond()) + " steps/s");
        status.secondsLeft().ifPresent(left -> text.add(Figures.duration(left) + " left"));
        if (status.state() != RunState.RUNNING) text.add(status.state().toString());
        return text.add(timeSplit(status.seconds(), part -> status.timeSplit().getOrDefault(part.key, 0.0)))
                .toString();
    }

    static String line(Report report) {
        Map<String, Double> scalars = report.scalars();
        StringJoiner text = start(report.progress(), report.steps(), report.updates());
        Double reward = scalars.get(Tags.REWARD);
        if (reward != null) text.add("return " + Figures.number(reward));
        text.add("episodes " + scalars.getOrDefault(Tags.EPISODES, 0.0).longValue());
        scalars.forEach((tag, value) -> {
            if (tag.startsWith(Tags.METRICS)) {
                text.add(tag.substring(Tags.METRICS.length()) + " " + Figures.number(value));
            }
        });
        text.add(Figures.count(scalars.getOrDefault(Tags.RECENT_SPEED, 0.0)) + " steps/s");
        double seconds = scalars.getOrDefault(Tags.SECONDS, 0.0);
        return text.add(timeSplit(seconds, part -> scalars.getOrDefault(Tags.TIME_SPLIT.get(part), 0.0)))
                .toString();
    }

    private static StringJoiner start(double progress, long steps, long updates) {
        return new StringJoiner("  ")
                .add(percent(progress) + "%")
                .add("step " + steps)
                .add("update " + updates);
    }

    private static String timeSplit(double seconds, ToDoubleFunction<Counter> secondsIn) {
        StringJoiner shares = new StringJoiner(", ", Figures.duration(seconds) + " (", ")");
        for (Counter part : Counter.TIME_SPLIT) {
            long share = seconds > 0 ? Math.round(100 * secondsIn.applyAsDouble(part) / seconds) : 0;
            if (share == 0 && (part == Counter.CHECKPOINTS || part == Counter.EVALUATION)) continue;
            shares.add((part == Counter.GARBAGE_COLLECTION ? "gc" : part.key) + " " + share + "%");
        }
        return shares.toString();
    }

    /** Rounds down, so that only a finished run shows 100. */
    private static int percent(double progress) {
        return Math.clamp((long) (progress * 100 + 1e-9), 0, 100);
    }
}
