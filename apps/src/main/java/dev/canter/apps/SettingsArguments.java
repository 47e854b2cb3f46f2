package dev.canter.apps;

import dev.canter.apps.habitat.HabitatExperiment;
import dev.canter.common.BadInputException;
import dev.canter.common.internal.Suggestions;
import dev.canter.reporting.files.RunFiles;
import dev.canter.trainer.config.Settings;
import dev.canter.trainer.yaml.YamlDocument;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Parameters;

/** The arguments that give the settings: a preset or a file, and the {@code key=value} overrides after it. */
final class SettingsArguments {
    @Parameters(
            index = "0",
            completionCandidates = CompletionCommand.Presets.class,
            paramLabel = "<preset | file.yaml>",
            description =
                    "Where the settings start from; `canter list` has the presets. With env.id=... it may be left out.")
    private String base = "";

    @Parameters(index = "1..*", paramLabel = "key=value", description = "Settings that replace those.")
    private List<String> overrides = new ArrayList<>();

    Settings read() {
        return read(base, overrides);
    }

    static Settings read(String base, List<String> overrides) {
        List<String> presets = BundledSettings.PRESETS.names();
        if (presets.contains(base)) {
            return BundledSettings.PRESETS.settings(base).withOverrides(overrides);
        }
        Path path = Path.of(base);
        if (!base.isEmpty() && Files.exists(path)) {
            refuseRunFolder(path);
            YamlDocument file = YamlDocument.read(path);
            if (HabitatExperiment.isHabitatFile(file)) {
                return HabitatCommand.trainingSettings(HabitatExperiment.of(path, List.of(), overrides));
            }
            return Settings.empty().withFile(path).withOverrides(overrides);
        }
        if (base.contains("=")) {
            return Settings.empty()
                    .withOverrides(
                            Stream.concat(Stream.of(base), overrides.stream()).toList());
        }
        if (HabitatExperiment.isBuiltIn(base)) {
            return HabitatCommand.trainingSettings(HabitatExperiment.named(base, List.of(), overrides));
        }
        throw new BadInputException("there is no preset or file " + ShellWords.quote(base) + "."
                + Suggestions.didYouMean(base, presets) + " The presets are " + String.join(", ", presets));
    }

    private static void refuseRunFolder(Path path) {
        Path saved = path.resolve(RunFiles.SETTINGS);
        if (RunFiles.isRun(path)) {
            throw new BadInputException(
                    path + " is a run, and its settings are in " + saved + ". To resume it: canter train "
                            + ShellWords.quote(saved) + " --run-dir " + ShellWords.quote(path));
        }
    }
}
