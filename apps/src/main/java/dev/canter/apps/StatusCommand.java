package dev.canter.apps;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.canter.common.BadInputException;
import dev.canter.common.internal.Counts;
import dev.canter.common.internal.FileErrors;
import dev.canter.reporting.RunStatus;
import dev.canter.trainer.Training;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.OptionalDouble;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "status",
        description = "Shows a run's live counters, without disturbing it.",
        footer = {"", "Example: canter status runs/pole --json"})
final class StatusCommand implements Runnable {
    @Parameters(paramLabel = "<run>", description = "The run's folder.")
    private Path runFolder = Path.of("");

    @Option(names = "--json", description = "Prints one JSON object.")
    private boolean json;

    @Override
    public void run() {
        RunStatus status = read();
        StandardOutput.results().println(json ? toJson(status) : toText(status));
    }

    private RunStatus read() {
        try {
            return Training.status(runFolder)
                    .orElseThrow(() -> new BadInputException("no run has started in " + runFolder
                            + "; give the folder that `canter train` names as it starts"));
        } catch (IOException e) {
            throw new BadInputException(
                    "cannot read the status of " + runFolder + ": " + FileErrors.reason(e)
                            + "; give a run folder that you may read",
                    e);
        }
    }

    private static String toJson(RunStatus status) {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("state", status.state().toString())
                .put("pid", status.pid())
                .put("step", status.steps())
                .put("update", status.updates())
                .put("progress", status.progress())
                .put("seconds", status.seconds())
                .put("steps_per_second", status.stepsPerSecond())
                .put("episodes", status.episodes());
        status.secondsLeft().ifPresent(left -> json.put("seconds_left", left));
        status.reward().ifPresent(reward -> json.put("reward", reward));
        status.timeSplit().forEach(json.putObject("seconds_by_phase")::put);
        return json.toString();
    }

    private static String toText(RunStatus status) {
        String percent = number(100 * status.progress()) + "%";
        OptionalDouble left = status.secondsLeft();
        String timeLeft = left.isPresent() ? ", " + number(left.getAsDouble()) + " s left" : "";
        TextTable table = new TextTable()
                .add("state", status.state() + " (process " + status.pid() + ")")
                .add("steps", status.steps() + " in " + Counts.of(status.updates(), "update") + ", " + percent)
                .add("time", number(status.seconds()) + " s" + timeLeft)
                .add("speed", Math.round(status.stepsPerSecond()) + " steps/s")
                .add("episodes", Long.toString(status.episodes()));
        status.reward().ifPresent(reward -> table.add("return", String.format(Locale.ROOT, "%.5g", reward)));
        status.timeSplit()
                .forEach((phase, seconds) -> table.add("  " + phase.replace('_', ' '), number(seconds) + " s"));
        return table.toString();
    }

    private static String number(double value) {
        return String.format(Locale.ROOT, "%.1f", value);
    }
}
