package dev.canter.apps;

import dev.canter.apps.habitat.HabitatExperiment;
import dev.canter.common.BadInputException;
import dev.canter.trainer.Evaluation;
import dev.canter.trainer.config.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "habitat",
        description = "Trains or evaluates from a habitat-baselines experiment file. The word habitat may be left out.",
        footer = {"", "Example: canter --config-name=pointnav/ppo_pointnav.yaml habitat_baselines.evaluate=True"})
final class HabitatCommand extends AbstractTrainingCommand {
    private static final Pattern HABITAT_FLAG =
            Pattern.compile("(--config-(name|path|dir)|-c[nd]|--exp-config|--run-type)(=.*)?");
    private static final Duration WATCH_TIMEOUT = Duration.ofDays(1);

    /** The values of {@code --run-type}, with which Habitat's older command line chooses what to do. */
    enum RunType {
        TRAIN,
        EVAL
    }

    @Option(
            names = {"--config-name", "-cn", "--exp-config"},
            paramLabel = "FILE",
            description = "A file, or a built-in experiment (default: ${DEFAULT-VALUE}).")
    private String name = "pointnav/ppo_pointnav_example.yaml";

    @Option(
            names = {"--config-path", "--config-dir", "-cd"},
            paramLabel = "DIR",
            description = "Where it and its defaults are looked for first.")
    private List<Path> folders = new ArrayList<>();

    @Option(names = "--run-type", paramLabel = "train|eval", description = "In place of habitat_baselines.evaluate.")
    private @Nullable RunType runType;

    @Parameters(paramLabel = "override", description = "As Hydra takes them, or Canter's own key=value.")
    private List<String> overrides = new ArrayList<>();

    /** Adds this command's name to arguments that have one of its flags and name no command. */
    static String[] prependNameIfImplied(String... arguments) {
        boolean implied =
                Stream.of(arguments).anyMatch(HABITAT_FLAG.asMatchPredicate()) && !arguments[0].matches("[a-z]+");
        return implied
                ? Stream.concat(Stream.of("habitat"), Stream.of(arguments)).toArray(String[]::new)
                : arguments;
    }

    /** Prints the experiment's notes and returns its settings. It refuses an experiment that asks for an evaluation. */
    static Settings trainingSettings(HabitatExperiment experiment) {
        if (experiment.evaluates()) {
            throw new BadInputException("habitat_baselines.evaluate is true, which this command does not do; run canter"
                    + " --config-name=FILE, or add habitat_baselines.evaluate=False");
        }
        experiment.notes().forEach(System.err::println);
        return experiment.training();
    }

    @Override
    int run() {
        List<String> allOverrides = new ArrayList<>(overrides);
        if (runType != null) allOverrides.add("habitat_baselines.evaluate=" + (runType == RunType.EVAL));
        HabitatExperiment experiment = HabitatExperiment.named(name, folders, allOverrides);
        if (!experiment.evaluates()) return train(trainingSettings(experiment));

        experiment.notes().forEach(System.err::println);
        Path source = Objects.requireNonNullElseGet(runFolder(), experiment::checkpoints);
        if (!Files.exists(source)) {
            throw new BadInputException("there is no checkpoint or folder " + source.toAbsolutePath()
                    + " to evaluate; train first, or set habitat_baselines.eval_ckpt_path_dir");
        }
        Evaluation evaluation =
                Evaluation.of(source).with(experiment.evaluation()).notes(System.err::println);
        if (Files.isDirectory(source)) {
            return Main.statusAfter(evaluation.handleSignals().watch(WATCH_TIMEOUT, StandardOutput.results()::println));
        }
        StandardOutput.results().println(evaluation.run());
        return Main.DONE;
    }
}
