package dev.canter.reporting.worker;

import dev.canter.reporting.Report;
import dev.canter.reporting.RunState;
import dev.canter.reporting.RunStatus;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.StringJoiner;
import java.util.function.ToDoubleFunction;

/** Formats the progress bar, and the progress lines of the console and the log. */
final class StatusText {
    private static final int BAR_CELLS = 14;
    private static final int MAX_BAR_LENGTH = 79;

    private StatusText() {}

    /** The progress bar, as one line that fits a terminal of 80 columns. */
    static String bar(RunStatus status, boolean unicode) {
        int filled = percent(status.progress()) * BAR_CELLS / 100;
        String cells = (unicode ? "█" : "#").repeat(filled) + (unicode ? "░" : "-").repeat(BAR_CELLS - filled);
        String percent = percent(status.progress()) + "%";
        StringJoiner text = new StringJoiner("  ");
        text.add(" ".repeat(4 - percent.length()) + percent + " " + cells);
        text.add(NumberText.count((double) status.steps()) + " steps");
        status.reward().ifPresent(reward -> text.add("return " + NumberText.number(reward)));
        text.add(NumberText.count(status.stepsPerSecond()) + " steps/s");
        OptionalDouble left = status.secondsLeft();
        text.add(
                left.isPresent()
                        ? NumberText.duration(left.getAsDouble()) + " left"
                        : NumberText.duration(status.seconds()));
        return text.toString().substring(0, Math.min(text.length(), MAX_BAR_LENGTH));
    }

    static String line(RunStatus status) {
        StringJoiner text = startLine(status.progress(), status.steps(), status.updates());
        status.reward().ifPresent(reward -> text.add("return " + NumberText.number(reward)));
        text.add("episodes " + status.episodes());
        text.add(NumberText.count(status.stepsPerSecond()) + " steps/s");
        status.secondsLeft().ifPresent(left -> text.add(NumberText.duration(left) + " left"));
        if (status.state() != RunState.RUNNING) text.add(status.state().toString());
        return text.add(timeSplit(status.seconds(), part -> status.timeSplit().getOrDefault(part.key, 0.0)))
                .toString();
    }

    static String line(Report report) {
        Map<String, Double> scalars = report.scalars();
        StringJoiner text = startLine(report.progress(), report.steps(), report.updates());
        Double reward = scalars.get(ReportTags.REWARD);
        if (reward != null) text.add("return " + NumberText.number(reward));
        text.add("episodes " + scalars.getOrDefault(ReportTags.EPISODES, 0.0).longValue());
        scalars.forEach((tag, value) -> {
            if (tag.startsWith(ReportTags.METRICS)) {
                text.add(tag.substring(ReportTags.METRICS.length()) + " " + NumberText.number(value));
            }
        });
        text.add(NumberText.count(scalars.getOrDefault(ReportTags.RECENT_SPEED, 0.0)) + " steps/s");
        double seconds = scalars.getOrDefault(ReportTags.SECONDS, 0.0);
        return text.add(timeSplit(seconds, part -> scalars.getOrDefault(ReportTags.TIME_SPLIT.get(part), 0.0)))
                .toString();
    }

    private static StringJoiner startLine(double progress, long steps, long updates) {
        return new StringJoiner("  ")
                .add(percent(progress) + "%")
                .add("step " + steps)
                .add("update " + updates);
    }

    private static String timeSplit(double seconds, ToDoubleFunction<StatusCounter> secondsIn) {
        StringJoiner shares = new StringJoiner(", ", NumberText.duration(seconds) + " (", ")");
        for (StatusCounter part : StatusCounter.TIME_SPLIT) {
            long share = seconds > 0 ? Math.round(100 * secondsIn.applyAsDouble(part) / seconds) : 0;
            if (share == 0 && (part == StatusCounter.CHECKPOINTS || part == StatusCounter.EVALUATION)) continue;
            shares.add((part == StatusCounter.GARBAGE_COLLECTION ? "gc" : part.key) + " " + share + "%");
        }
        return shares.toString();
    }

    /** Rounds down, so that only a finished run shows 100. */
    private static int percent(double progress) {
        return Math.clamp((long) (progress * 100 + 1e-9), 0, 100);
    }
}
