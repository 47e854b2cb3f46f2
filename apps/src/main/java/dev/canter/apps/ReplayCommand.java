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
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "replay",
        description = "Describes a NanGuard dump, shows the states that led to the failure, or simulates it again.",
        footer = {"", "Example: canter replay runs/arm/nan_dumps/nan_dump_latest.npz --simulate"})
final class ReplayCommand extends ClasspathCommand {
    private static final int MAX_ROWS_LISTED = 32;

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

    @Override
    int run() {
        if (output != null && !PlayCommand.isMp4(output)) {
            throw new BadInputException("-o " + output + ", but it must name an .mp4 file");
        }
        NanDump dump = NanDump.read(file);
        StandardOutput.results().println(describe(dump));
        if (!simulate && (mode == PlayMode.NONE || dump.snapshotSteps().length == 0 || dump.dumpedRows().length == 0)) {
            return Main.DONE;
        }
        if (dump.dumpedRows().length == 0 || dump.origin().id().isEmpty()) {
            String reason = dump.dumpedRows().length == 0
                    ? "holds no rows; raise env.nan_guard.max_envs_to_dump"
                    : "does not name its environment; give NanGuard.attach an Origin";
            if (simulate) throw new BadInputException(file + " cannot be simulated, as it " + reason);
            System.err.println("Nothing is shown, as the dump " + reason);
            return Main.DONE;
        }
        try (Replay replay =
                Replay.open(dump, index, Installation.environment(dump.origin().id()), changes)) {
            if (simulate) StandardOutput.results().println(describeOutcome(dump, replay.simulate()));
            if (replay.frames() > 0 && mode != PlayMode.NONE) play(replay, dump);
        }
        return Main.DONE;
    }

    private static TextTable describe(NanDump dump) {
        long[] steps = dump.snapshotSteps();
        String id = dump.origin().id();
        String snapshots =
                steps.length == 0 ? "none" : steps.length + ", of steps " + steps[0] + " to " + steps[steps.length - 1];
        long firstExactStep = dump.detectionStep() + 1 - dump.recordedSteps();
        var table = new TextTable()
                .add("Environment", id.isEmpty() ? "not recorded" : id)
                .add("Written", dump.time().toString())
                .add("Detection step", Long.toString(dump.detectionStep()))
                .add("Reason", dump.reason())
                .add("Bad rows", listRows(dump.badRows()))
                .add("Dumped rows", listRows(dump.dumpedRows()))
                .add("Snapshots", snapshots)
                .add("Exact state", dump.recordedSteps() == 0 ? "none" : "from step " + firstExactStep);
        dump.model().ifPresent(model -> table.add("Model", model.toString()));
        return table;
    }

    private static String listRows(int[] rows) {
        if (rows.length == 0) return "none";
        return Arrays.stream(rows)
                        .limit(MAX_ROWS_LISTED)
                        .mapToObj(Integer::toString)
                        .collect(Collectors.joining(", "))
                + (rows.length > MAX_ROWS_LISTED ? ", ... (" + rows.length + " in all)" : "");
    }

    private static String describeOutcome(NanDump dump, Replay.Result result) {
        if (result.failure().isEmpty()) return "Not reproduced: step " + result.step() + " went well this time";
        return (result.step() == dump.detectionStep() ? "Reproduced at step " : "Failed earlier, at step ")
                + result.step() + ": " + result.failure().get();
    }

    private void play(Replay replay, NanDump dump) {
        Path besideDump = Path.of(dump.file().toString().replaceFirst("(\\.npz)?$", ".mp4"));
        try (VectorEnv snapshots = replay.slideshow();
                Viewfinder view = Viewfinder.of(snapshots)) {
            Playback playback = Playback.of(view)
                    .title("Canter: " + dump.file().getFileName())
                    .mode(mode == PlayMode.AUTO && output != null ? PlayMode.RECORD : mode)
                    .output(output != null ? output : OutputFiles.freeName(besideDump));
            if (playback.resolvedMode() == PlayMode.RECORD) playback.steps(replay.frames());
            var noActions = new Actions(snapshots.spec().actions(), 1);
            playback.play(snapshots::initialize, _ -> snapshots.step(noActions))
                    .ifPresent(video -> System.err.println("Recorded " + replay.frames() + " frames in " + video));
        }
    }
}
