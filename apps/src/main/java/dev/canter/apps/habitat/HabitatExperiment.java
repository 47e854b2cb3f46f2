package dev.canter.apps.habitat;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Suggestions;
import dev.canter.common.validation.Problems;
import dev.canter.trainer.config.Settings;
import dev.canter.trainer.yaml.YamlDocument;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A habitat-baselines experiment file with its overrides, composed and translated into Canter's settings. */
public final class HabitatExperiment {
    /** An evaluation always takes these settings from the experiment file. */
    private static final Pattern EVAL_KEYS =
            Pattern.compile("eval\\..*|env\\.map\\..*|env\\.dataset\\.eval_split|threads");

    /** An evaluation takes these from the checkpoint, unless overridden or load_resume_state_config is false. */
    private static final Pattern TRAINING_KEYS = Pattern.compile("env\\..*|seed|num_environments");

    private final Map<String, ConfigValue> settings;
    private final List<String> notes;
    private final boolean evaluates;
    private final boolean usesCheckpointSettings;
    private final String checkpoints;

    private HabitatExperiment(
            ConfigSearchPath searchPath, ConfigSearchPath.ConfigFile primary, String group, List<String> overrides) {
        var translation = new Translation(HydraComposer.compose(
                searchPath,
                primary,
                group,
                overrides.stream().map(HydraOverride::parse).toList()));
        HydraSection baselines = translation.root().at("habitat_baselines");
        HydraSection habitat = translation.root().at("habitat");
        requireBaseConfigs(habitat, baselines);
        boolean continuous = TaskKeys.translate(habitat);
        List<String> sensors = SensorKeys.translate(habitat, baselines.flag("force_blind_policy"));
        TrainerKeys.translate(baselines);
        PolicyKeys.translate(baselines.at("rl"), sensors.contains("rgb"), continuous);
        translation.root().ignore("Hydra is not involved", "hydra");
        evaluates = baselines.flag("evaluate");
        usesCheckpointSettings = baselines.flag("load_resume_state_config");
        checkpoints = baselines.text("eval_ckpt_path_dir");
        settings = translation.finish();
        notes = translation.notes();
    }

    /** Whether a file is Habitat's rather than Canter's. */
    public static boolean isHabitatFile(YamlDocument file) {
        return file.entries().keySet().stream()
                .anyMatch(key -> key.matches("defaults|habitat(_baselines)?\\..*|BASE_TASK_CONFIG_PATH"));
    }

    public static boolean isBuiltIn(String name) {
        return builtInExperiments().contains(ConfigSearchPath.withoutExtension(name));
    }

    /**
     * Loads an experiment by the name that {@code --config-name} or {@code --exp-config} takes.
     *
     * @param folders where files are looked for first
     * @throws BadInputException with all that is unknown or unsupported
     */
    public static HabitatExperiment named(String name, List<Path> folders, List<String> overrides) {
        var searchPath = new ConfigSearchPath(Stream.of(folders, List.of(Path.of("")), ConfigSearchPath.CHECKOUT)
                .flatMap(List::stream)
                .toList());
        Optional<Path> file =
                searchPath.findFile(name).or(() -> Optional.of(Path.of(name)).filter(Files::isRegularFile));
        if (file.isPresent()) return of(file.get(), folders, overrides);
        String builtInName = ConfigSearchPath.withoutExtension(name).replaceFirst("^.*habitat_baselines/config/", "");
        if (!isBuiltIn(builtInName)) {
            throw new BadInputException("there is no experiment file " + name + "."
                    + Suggestions.didYouMean(builtInName, builtInExperiments()) + " Built in: "
                    + String.join(", ", builtInExperiments()));
        }
        return new HabitatExperiment(
                searchPath,
                searchPath.find(builtInName).orElseThrow(),
                builtInName.substring(0, builtInName.indexOf('/')),
                overrides);
    }

    /** Loads an experiment from a file. Its defaults are looked for first in its folder and the one above. */
    public static HabitatExperiment of(Path file, List<Path> folders, List<String> overrides) {
        YamlDocument document = YamlDocument.read(file);
        if (document.entries().containsKey("BASE_TASK_CONFIG_PATH")) {
            throw new BadInputException(file
                    + " is in the format of Habitat before 0.2.3, which is not supported; rewrite it "
                    + "with a defaults list");
        }
        Stream<Path> nearbyFolders = Stream.iterate(
                        file.toAbsolutePath().normalize().getParent(), Objects::nonNull, Path::getParent)
                .limit(2);
        var searchPath =
                new ConfigSearchPath(Stream.of(nearbyFolders, folders.stream(), ConfigSearchPath.CHECKOUT.stream())
                        .flatMap(roots -> roots)
                        .toList());
        return new HabitatExperiment(searchPath, new ConfigSearchPath.ConfigFile(document, false), "", overrides);
    }

    /** One note for each key that the user has set and that has no effect in Canter. */
    public List<String> notes() {
        return notes;
    }

    public boolean evaluates() {
        return evaluates;
    }

    /** The checkpoint to evaluate, or a folder of them. */
    public Path checkpoints() {
        return Path.of(checkpoints);
    }

    public Settings training() {
        return select((_, _) -> true);
    }

    /** The settings with which an evaluation overrides those in the checkpoint. */
    public Settings evaluation() {
        return select((key, value) -> EVAL_KEYS.matcher(key).matches()
                || (TRAINING_KEYS.matcher(key).matches() && (value.isFromCommand() || !usesCheckpointSettings)));
    }

    private Settings select(BiPredicate<String, ConfigValue> wanted) {
        Settings selected = Settings.empty();
        for (Map.Entry<String, ConfigValue> entry : settings.entrySet()) {
            if (!wanted.test(entry.getKey(), entry.getValue())) continue;
            selected = selected.with(
                    entry.getValue().origin(),
                    Collections.singletonMap(entry.getKey(), entry.getValue().content()));
        }
        return selected;
    }

    private static List<String> builtInExperiments() {
        return ConfigSearchPath.builtInNames().stream()
                .filter(name -> name.matches("(pointnav|objectnav)/.*"))
                .toList();
    }

    private static void requireBaseConfigs(HydraSection habitat, HydraSection baselines) {
        String fix = "; add `- %s` to the file's defaults";
        var problems = new Problems();
        if (baselines.value("eval_ckpt_path_dir").isEmpty()
                || baselines
                        .value("rl.policy.main_agent.action_distribution_type")
                        .isEmpty()) {
            problems.add("the experiment lacks the trainer's defaults"
                    + fix.formatted("/habitat_baselines: habitat_baselines_rl_config_base"));
        }
        if (habitat.at("task.actions").children().isEmpty()
                || habitat.value("dataset.data_path").isEmpty()) {
            problems.add("the experiment has no task or no dataset"
                    + fix.formatted("/benchmark/nav/pointnav: pointnav_gibson") + ", or another benchmark");
        }
        problems.throwIfAny();
    }
}
