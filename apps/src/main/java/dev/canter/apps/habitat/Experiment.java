package dev.canter.apps.habitat;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Problems;
import dev.canter.common.internal.Suggestions;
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

/** One of habitat-baselines' experiment files with its overrides, as Canter's settings. */
public final class Experiment {
    /** An evaluation takes these from its own file. The rest of the environment is as it was in training. */
    private static final Pattern EVALUATIONS_OWN =
            Pattern.compile("eval\\..*|env\\.map\\..*|env\\.dataset\\.eval_split|threads");

    private static final Pattern EVALUATIONS_MAY = Pattern.compile("env\\..*|seed|num_environments");

    private final Map<String, Value> settings;
    private final List<String> notes;
    private final boolean evaluates;
    private final boolean trustsCheckpoint;
    private final String checkpoints;

    private Experiment(Library library, Library.Option primary, String group, List<String> overrides) {
        var ledger = new Ledger(Composer.compose(
                library, primary, group, overrides.stream().map(Argument::parse).toList()));
        Node baselines = ledger.root().at("habitat_baselines");
        Node habitat = ledger.root().at("habitat");
        requireBases(habitat, baselines);
        boolean continuous = TaskKeys.translate(habitat);
        List<String> sensors = SensorKeys.translate(habitat, baselines.flag("force_blind_policy"));
        TrainerKeys.translate(baselines);
        PolicyKeys.translate(baselines.at("rl"), sensors.contains("rgb"), continuous);
        ledger.root().ignore("Hydra is not involved", "hydra");
        evaluates = baselines.flag("evaluate");
        trustsCheckpoint = baselines.flag("load_resume_state_config");
        checkpoints = baselines.text("eval_ckpt_path_dir");
        settings = ledger.close();
        notes = ledger.notes();
    }

    /** Whether a file is Habitat's rather than Canter's. */
    public static boolean isOne(YamlDocument file) {
        return file.entries().keySet().stream()
                .anyMatch(key -> key.matches("defaults|habitat(_baselines)?\\..*|BASE_TASK_CONFIG_PATH"));
    }

    public static boolean isBuiltIn(String name) {
        return builtIn().contains(Library.withoutExtension(name));
    }

    /**
     * By the name that {@code --config-name} or {@code --exp-config} takes.
     *
     * @param folders where files are looked for first
     * @throws BadInputException with all that is unknown or unsupported
     */
    public static Experiment named(String name, List<Path> folders, List<String> overrides) {
        var library = new Library(Stream.of(folders, List.of(Path.of("")), Library.CHECKOUT)
                .flatMap(List::stream)
                .toList());
        Optional<Path> file =
                library.findFile(name).or(() -> Optional.of(Path.of(name)).filter(Files::isRegularFile));
        if (file.isPresent()) return of(file.get(), folders, overrides);
        String inner = Library.withoutExtension(name).replaceFirst("^.*habitat_baselines/config/", "");
        if (!isBuiltIn(inner)) {
            throw new BadInputException("there is no experiment file " + name + "."
                    + Suggestions.didYouMean(inner, builtIn()) + " Built in: " + String.join(", ", builtIn()));
        }
        return new Experiment(
                library, library.find(inner).orElseThrow(), inner.substring(0, inner.indexOf('/')), overrides);
    }

    /** The same, for a file. Its defaults are also looked for in its folder and the one above. */
    public static Experiment of(Path file, List<Path> folders, List<String> overrides) {
        YamlDocument document = YamlDocument.read(file);
        if (document.entries().containsKey("BASE_TASK_CONFIG_PATH")) {
            throw new BadInputException(file
                    + " is in the format of Habitat before 0.2.3, which is not supported; rewrite it "
                    + "with a defaults list");
        }
        Stream<Path> near = Stream.iterate(
                        file.toAbsolutePath().normalize().getParent(), Objects::nonNull, Path::getParent)
                .limit(2);
        var library = new Library(Stream.of(near, folders.stream(), Library.CHECKOUT.stream())
                .flatMap(roots -> roots)
                .toList());
        return new Experiment(library, new Library.Option(document, false), "", overrides);
    }

    /** One for each key of the user's that means nothing here. */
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

    /** What an evaluation lays over the settings in a checkpoint. The command line always counts. */
    public Settings evaluation() {
        return select((key, value) -> EVALUATIONS_OWN.matcher(key).matches()
                || (EVALUATIONS_MAY.matcher(key).matches() && (value.isFromCommand() || !trustsCheckpoint)));
    }

    private Settings select(BiPredicate<String, Value> wanted) {
        Settings chosen = Settings.empty();
        for (Map.Entry<String, Value> entry : settings.entrySet()) {
            if (!wanted.test(entry.getKey(), entry.getValue())) continue;
            chosen = chosen.with(
                    entry.getValue().origin(),
                    Collections.singletonMap(entry.getKey(), entry.getValue().content()));
        }
        return chosen;
    }

    private static List<String> builtIn() {
        return Library.builtInNames().stream()
                .filter(name -> name.matches("(pointnav|objectnav)/.*"))
                .toList();
    }

    private static void requireBases(Node habitat, Node baselines) {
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
