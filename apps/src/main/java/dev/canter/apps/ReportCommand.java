package dev.canter.apps;

import dev.canter.common.BadInputException;
import dev.canter.common.files.OutputFiles;
import dev.canter.common.internal.Counts;
import dev.canter.common.internal.FileErrors;
import dev.canter.common.validation.Problems;
import dev.canter.env.settings.SecretSettings;
import dev.canter.reporting.files.RunFiles;
import dev.canter.reporting.page.ReportPage;
import dev.canter.trainer.yaml.YamlDocument;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "report",
        description = "Writes a web page with the curves of one run, or of several compared.",
        footer = {"", "Example: canter report runs/baseline runs/wider -o comparison.html"})
final class ReportCommand implements Runnable {
    @Parameters(
            arity = "1..*",
            paramLabel = "<run>",
            description = "Run folders, or folders of them, as --seeds makes.")
    private List<Path> folders = new ArrayList<>();

    @Option(
            names = {"--output", "-o"},
            paramLabel = "FILE",
            description = "By default report.html, in the folder if there is only one.")
    private @Nullable Path output;

    @Override
    public void run() {
        Path file = output != null
                ? output
                : (folders.size() == 1 ? folders.getFirst() : Path.of("")).resolve(RunFiles.PAGE);
        Problems.check(file.toString().matches("(?is).*\\.html?"), "-o", file, "a file that ends in .html");
        write(folders, file);
    }

    static void write(List<Path> folders, Path file) {
        var page = new ReportPage(folders.stream().map(Path::toString).collect(Collectors.joining(", ")));
        Set<Path> shownRuns = new HashSet<>();
        try {
            for (Path folder : folders) {
                for (Path run : runsIn(folder)) {
                    if (shownRuns.add(run.toRealPath())) page.add(run.toString(), run, settingsOf(run));
                }
            }
            requireNotAnotherRunsPage(file, shownRuns);
            page.writeTo(file);
        } catch (IOException e) {
            throw new BadInputException(
                    "cannot make the report " + file + ": " + FileErrors.reason(e) + "; give another -o", e);
        }
        System.err.println("The report of " + Counts.of(shownRuns.size(), "run") + " is " + file);
    }

    /** Checks the file of a comparison early, so that a series of seeds is not trained in vain. */
    static void requireWritable(Path file) {
        try {
            requireNotAnotherRunsPage(file, Set.of());
            OutputFiles.requireReplaceable(file, ReportPage.EARLIER_PAGE);
        } catch (IOException e) {
            throw new BadInputException(
                    "cannot make the report " + file + ": " + FileErrors.reason(e) + "; choose another --run-dir", e);
        }
    }

    private static void requireNotAnotherRunsPage(Path file, Set<Path> shownRuns) throws IOException {
        Path folder = file.resolveSibling("");
        if (file.endsWith(RunFiles.PAGE) && RunFiles.isRun(folder) && !shownRuns.equals(Set.of(folder.toRealPath()))) {
            throw new BadInputException(file + " is the page of the run in " + folder.toAbsolutePath()
                    + "; choose another place for a page of other runs");
        }
    }

    private static List<Path> runsIn(Path folder) throws IOException {
        if (RunFiles.isRun(folder)) return List.of(folder);
        List<Path> runs;
        try (Stream<Path> children = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
            runs = children.filter(RunFiles::isRun).sorted().toList();
        }
        if (!runs.isEmpty()) return runs;
        throw new BadInputException("there is no run in " + folder
                + "; give a folder with a config.yaml and a metrics.jsonl, or the folder above it");
    }

    /** Reads the settings without validating them, as the run's environment need not be installed here. */
    private static Map<String, Object> settingsOf(Path run) {
        Map<String, Object> settings = new LinkedHashMap<>();
        YamlDocument.read(run.resolve(RunFiles.SETTINGS))
                .entries()
                .forEach((key, entry) -> settings.put(key, Objects.requireNonNullElse(entry.value(), "")));
        // A file that has the setting for secret keys was written with its secrets hidden. An older one was not.
        if (settings.containsKey(SecretSettings.MARKS)) return settings;
        return new SecretSettings(List.of(), List.of()).hide(settings);
    }
}
