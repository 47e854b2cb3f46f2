package dev.canter.apps;

import dev.canter.common.validation.Problems;
import dev.canter.env.play.PlayMode;
import dev.canter.trainer.Play;
import dev.canter.trainer.config.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "play",
        description = "Shows a trained policy in a window, or records it as an MP4.",
        footer = {"", "Example: canter play runs/pole -o pole.mp4 --rows 4 cam_azimuth=120"})
final class PlayCommand extends ClasspathCommand {
    private static final Pattern SIZE = Pattern.compile("(\\d{1,9})x(\\d{1,9})");

    @Parameters(index = "0", paramLabel = "<run | checkpoint>", description = "A run stands for its latest checkpoint.")
    private Path source = Path.of("");

    @Parameters(
            index = "1..*",
            paramLabel = "key=value",
            description = "Camera keys, such as cam_distance, cam_elevation and cam_azimuth; env.*, eval.* and seed.")
    private List<String> overrides = new ArrayList<>();

    @Option(
            names = "--mode",
            paramLabel = "auto|interactive|record|none",
            description = "By default auto: a window if there is a display and no -o, and otherwise a recording.")
    private @Nullable String mode;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "The video; by default in the run's videos folder.")
    private @Nullable Path output;

    @Option(names = "--rows", paramLabel = "N", description = "Environments in a grid (default: ${DEFAULT-VALUE}).")
    private int rows = 1;

    @Option(
            names = "--steps",
            paramLabel = "N",
            description = "By default " + Play.RECORDED_STEPS + " in a recording, and no limit in a window.")
    private @Nullable Long steps;

    @Option(names = "--size", paramLabel = "WxH", description = "In pixels (default: ${DEFAULT-VALUE}).")
    private String size = "1280x720";

    @Option(names = "--spacing", paramLabel = "METRES", description = "Between rows; by default the environment's own.")
    private @Nullable Double spacing;

    @Option(names = "--sample", description = "Draws actions as in training; otherwise the most likely are taken.")
    private boolean sample;

    @Override
    int run() {
        Matcher pixels = SIZE.matcher(size);
        new Problems()
                .require(pixels.matches(), "--size", size, "a width and a height, as in 640x360")
                .require(output == null || isMp4(output), "-o", String.valueOf(output), "a file that ends in .mp4")
                .throwIfAny();
        Play play = Play.of(source)
                .with(Settings.empty().withOverrides(overrides))
                .mode(PlayMode.parse(mode))
                .rows(rows)
                .view(view -> {
                    view.size(Integer.parseInt(pixels.group(1)), Integer.parseInt(pixels.group(2)));
                    if (spacing != null) view.spacing(spacing);
                })
                .notes(System.err::println);
        if (output != null) play.output(output);
        if (steps != null) play.steps(steps);
        if (sample) play.sample(true);
        play.run().ifPresent(StandardOutput.results()::println);
        return Main.DONE;
    }

    static boolean isMp4(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".mp4");
    }
}
