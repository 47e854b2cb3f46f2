package dev.canter.apps;

import dev.canter.apps.habitat.Experiment;
import dev.canter.common.BadInputException;
import dev.canter.trainer.Evaluation;
import dev.canter.trainer.config.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "habitat",
        description = "Trains or evaluates from a habitat-baselines experiment file. The word habitat may be left out.",
        footer = {"", "Example: canter --config-name=pointnav/ppo_pointnav.yaml habitat_baselines.evaluate=True"})
final class HabitatCommand implements Callable<Integer> {
    private static final Pattern OWN_FLAG =
            Pattern.compile("(--config-(name|path|dir)|-c[nd]|--exp-config|--run-type)(=.*)?");
    private static final Duration PATIENCE = Duration.ofDays(1);

    /** The older way to choose. */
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

    @Option(
            names = "--run-dir",
            paramLabel = "DIR",
            description = "The run's folder; by default a new one under runs/.")
    private @Nullable Path runFolder;

    @Parameters(paramLabel = "override", description = "As Hydra takes them, or Canter's own key=value.")
    private List<String> overrides = new ArrayList<>();

    @Mixin
    private UserClasses userClasses = new UserClasses();

    @Mixin
    private RanksOption ranks = new RanksOption();

    /** Adds this command's name to arguments that have one of its flags and name no command. */
    static String[] withName(String... arguments) {
        boolean meant = Stream.of(arguments).anyMatch(OWN_FLAG.asMatchPredicate()) && !arguments[0].matches("[a-z]+");
        return meant ? Stream.concat(Stream.of("habitat"), Stream.of(arguments)).toArray(String[]::new) : arguments;
    }

    /** The settings, after the notes have been printed. */
    static Settings forTraining(Experiment experiment) {
        if (experiment.evaluates()) {
            throw new BadInputException("habitat_baselines.evaluate is true, which this command does not do; run canter"
                    + " --config-name=FILE, or add habitat_baselines.evaluate=False");
        }
        experiment.notes().forEach(System.err::println);
        return experiment.training();
    }

    @Override
    public Integer call() {
        userClasses.install();
        List<String> all = new ArrayList<>(overrides);
        if (runType != null) all.add("habitat_baselines.evaluate=" + (runType == RunType.EVAL));
        Experiment experiment = Experiment.named(name, folders, all);
        if (!experiment.evaluates()) return TrainCommand.train(forTraining(experiment), runFolder, ranks, userClasses);

        experiment.notes().forEach(System.err::println);
        Path source = runFolder != null ? runFolder : experiment.checkpoints();
        if (!Files.exists(source)) {
            throw new BadInputException("there is no checkpoint or folder " + source.toAbsolutePath()
                    + " to evaluate; train first, or set habitat_baselines.eval_ckpt_path_dir");
        }
        Evaluation evaluation =
                Evaluation.of(source).with(experiment.evaluation()).notes(System.err::println);
        if (Files.isDirectory(source)) {
            return Main.statusAfter(evaluation.handleSignals().watch(PATIENCE, StandardOutput.results()::println));
        }
        StandardOutput.results().println(evaluation.run());
        return Main.DONE;
    }
}
