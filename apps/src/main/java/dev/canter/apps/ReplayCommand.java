package dev.canter.apps;

import dev.canter.common.BadInputException;
import dev.canter.common.files.OutputFiles;
import dev.canter.env.VectorEnv;
import dev.canter.env.guard.NanDump;
import dev.canter.env.guard.Replay;
import dev.canter.env.play.PlayMode;
import dev.canter.env.play.Playback;
import dev.canter.env.play.Viewfinder;
import dev.canter.env.space.Actions;
import dev.canter.trainer.run.Installation;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "replay",
        description = "Describes a NanGuard dump, shows the states that led to the failure, or simulates it again.",
        footer = {"", "Example: canter replay runs/arm/nan_dumps/nan_dump_latest.npz --simulate"})
final class ReplayCommand implements Callable<Integer> {
    private static final int ROWS_LISTED = 32;

    @Parameters(index = "0", paramLabel = "<dump>", description = "A .npz file from a run's nan_dumps.")
    private Path file = Path.of("");

    @Parameters(index = "1..*", paramLabel = "key=value", description = "The environment's own settings to change.")
    private Map<String, String> changes = new LinkedHashMap<>();

    @Option(names = "--index", paramLabel = "K", description = "Which of the dumped rows, from 0 (default: 0).")
    private int index = 0;

    @Option(
            names = "--mode",
            paramLabel = "MODE",
            description = "auto, interactive, record or none; auto opens a window if it can and -o is not given.")
    private PlayMode mode = PlayMode.AUTO;

    @Option(
            names = {"--output", "-o"},
            paramLabel = "FILE",
            description = "The video to write (default: the dump's name, with .mp4).")
    private @Nullable Path output;

    @Option(names = "--simulate", description = "Repeats the last steps from the exact state, and shows those.")
    private boolean simulate;

    @Mixin
    private UserClasses userClasses = new UserClasses();

    @Override
    public Integer call() {
        if (output != null && !output.toString().toLowerCase(Locale.ROOT).endsWith(".mp4")) {
            throw new BadInputException("-o " + output + ", but it must name an .mp4 file");
        }
        userClasses.install();
        NanDump dump = NanDump.read(file);
        StandardOutput.results().println(describe(dump));
        if (!simulate && (mode == PlayMode.NONE || dump.snapshotSteps().length == 0 || dump.dumpedRows().length == 0)) {
            return Main.DONE;
        }
        if (dump.dumpedRows().length == 0 || dump.origin().id().isEmpty()) {
            String lack = dump.dumpedRows().length == 0
                    ? "holds no rows; raise env.nan_guard.max_envs_to_dump"
                    : "does not name its environment; give NanGuard.attach an Origin";
            if (simulate) throw new BadInputException(file + " cannot be simulated, as it " + lack);
            System.err.println("Nothing is shown, as the dump " + lack);
            return Main.DONE;
        }
        try (Replay replay =
                Replay.open(dump, index, Installation.environment(dump.origin().id()), changes)) {
            if (simulate) StandardOutput.results().println(verdict(dump, replay.simulate()));
            if (replay.frames() > 0 && mode != PlayMode.NONE) show(replay, dump);
        }
        return Main.DONE;
    }

    private static Table describe(NanDump dump) {
        long[] steps = dump.snapshotSteps();
        var table = new Table()
                .add(
                        "Environment",
                        dump.origin().id().isEmpty()
                                ? "not recorded"
                                : dump.origin().id())
                .add("Written", dump.time().toString())
                .add("Detection step", Long.toString(dump.detectionStep()))
                .add("Reason", dump.reason())
                .add("Bad rows", list(dump.badRows()))
                .add("Dumped rows", list(dump.dumpedRows()))
                .add(
                        "Snapshots",
                        steps.length == 0
                                ? "none"
                                : steps.length + ", of steps " + steps[0] + " to " + steps[steps.length - 1])
                .add(
                        "Exact state",
                        dump.recordedSteps() == 0
                                ? "none"
                                : "from step " + (dump.detectionStep() + 1 - dump.recordedSteps()));
        dump.model().ifPresent(model -> table.add("Model", model.toString()));
        return table;
    }

    private static String list(int[] rows) {
        if (rows.length == 0) return "none";
        return Arrays.stream(rows)
                        .limit(ROWS_LISTED)
                        .mapToObj(Integer::toString)
                        .collect(Collectors.joining(", "))
                + (rows.length > ROWS_LISTED ? ", ... (" + rows.length + " in all)" : "");
    }

    private static String verdict(NanDump dump, Replay.Result result) {
        if (result.failure().isEmpty()) return "Not reproduced: step " + result.step() + " went well this time";
        return (result.step() == dump.detectionStep() ? "Reproduced at step " : "Failed earlier, at step ")
                + result.step() + ": " + result.failure().get();
    }

    private void show(Replay replay, NanDump dump) {
        try (VectorEnv slides = replay.slideshow();
                Viewfinder view = Viewfinder.of(slides)) {
            Playback playback = Playback.of(view)
                    .title("Canter: " + dump.file().getFileName())
                    .mode(mode == PlayMode.AUTO && output != null ? PlayMode.RECORD : mode)
                    .output(
                            output != null
                                    ? output
                                    : OutputFiles.freeName(
                                            Path.of(dump.file().toString().replaceFirst("(\\.npz)?$", ".mp4"))));
            if (playback.resolvedMode() == PlayMode.RECORD) playback.steps(replay.frames());
            var none = new Actions(slides.spec().actions(), 1);
            playback.play(slides::initialize, _ -> slides.step(none))
                    .ifPresent(video -> System.err.println("Recorded " + replay.frames() + " frames in " + video));
        }
    }
}
