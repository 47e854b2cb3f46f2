package dev.canter.apps;

import dev.canter.backends.nav.EpisodeGenerator;
import dev.canter.common.internal.Counts;
import dev.canter.common.validation.Problems;
import dev.canter.reporting.files.RunFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "episodes",
        description = "Draws PointNav or ObjectNav episodes in scenes, and writes them in Habitat's format.",
        footer = {"", "Example: canter episodes room.glb --count 1000 --out data/room/train.json.gz"})
final class EpisodesCommand implements Runnable {
    /** Whether the goal of an episode is a point or a kind of object. */
    enum TaskType {
        POINTNAV,
        OBJECTNAV
    }

    @Parameters(
            arity = "1..*",
            paramLabel = "<scene | env.body.key=value>",
            description = "glTF or GLB files, or houses such as builtin:house-val-0; and the agent's size.")
    private List<String> arguments = new ArrayList<>();

    @Option(
            names = {"-o", "--out"},
            required = true,
            paramLabel = "FILE",
            description = "A .json.gz or .json file.")
    private Path out = Path.of("");

    @Option(names = "--count", paramLabel = "N", description = "Episodes in each scene (default: ${DEFAULT-VALUE}).")
    private int count = 1000;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "By default it follows from --out, so that splits differ.")
    private @Nullable Long seed;

    @Option(names = "--task", paramLabel = "pointnav|objectnav", description = "By default pointnav.")
    private TaskType task = TaskType.POINTNAV;

    @Option(
            names = "--categories",
            split = ",",
            paramLabel = "NAME",
            description = "For objectnav, the names of the nodes to look for; by default HM3D's six.")
    private List<String> categories = new ArrayList<>();

    @Option(
            names = "--scenes-dir",
            paramLabel = "DIR",
            description = "Scenes in it are named from there (default: ${DEFAULT-VALUE}).")
    private Path scenesFolder = Path.of("data/scene_datasets");

    @Option(names = "--force", description = "Replaces a file that is there.")
    private boolean force;

    @Override
    public void run() {
        new Problems()
                .require(
                        out.toString().matches("(?s).*\\.json(\\.gz)?"),
                        "--out",
                        out,
                        "a file that ends in .json.gz or .json")
                .require(force || !Files.exists(out), "--out", out, "a new file; add --force to replace it")
                .require(
                        !(out.endsWith(RunFiles.MANIFEST) && RunFiles.isRun(out.resolveSibling(""))),
                        "--out",
                        out,
                        "another file than a run's manifest")
                .require(
                        task == TaskType.OBJECTNAV || categories.isEmpty(),
                        "--task",
                        "pointnav",
                        "objectnav with --categories")
                .throwIfAny();
        List<String> scenes = new ArrayList<>();
        Map<String, String> bodySettings = new HashMap<>();
        for (String argument : arguments) {
            String[] parts = argument.split("=", 2);
            if (parts.length == 2 && !Files.exists(Path.of(argument))) {
                bodySettings.put(parts[0], parts[1]);
            } else {
                scenes.add(argument);
            }
        }
        List<String> goalCategories =
                task == TaskType.OBJECTNAV && categories.isEmpty() ? EpisodeGenerator.HOUSE_CATEGORIES : categories;
        // With one seed for all, a validation file would repeat the first episodes of the training file.
        long chosenSeed =
                seed != null ? seed : Integer.toUnsignedLong(out.toString().hashCode());
        try {
            double meanDistance = new EpisodeGenerator(
                            scenes, count, chosenSeed, goalCategories, bodySettings, scenesFolder)
                    .writeTo(out, _ -> force, System.err::println);
            StandardOutput.results()
                    .printf(
                            Locale.ROOT,
                            "%s: %s, whose shortest walks average %.2f m%n",
                            out,
                            Counts.of((long) count * scenes.size(), "episode"),
                            meanDistance);
        } catch (IOException e) {
            throw new UncheckedIOException(out + " cannot be written (" + e + "); choose another place", e);
        }
    }
}
