package dev.canter.apps;

import dev.canter.common.BadInputException;
import dev.canter.trainer.Training;
import dev.canter.trainer.TrainingResult;
import dev.canter.trainer.config.Settings;
import dev.canter.trainer.folder.RunFolder;
import dev.canter.trainer.folder.SlurmJobFolder;
import dev.canter.trainer.run.Installation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "train",
        description = "Trains a policy, or resumes the run in --run-dir.",
        footer = {"", "Example: canter train cartpole seed=2 rl.ppo.lr=1e-3 --run-dir runs/pole"})
final class TrainCommand implements Callable<Integer> {
    @Mixin
    private SettingsArguments settings = new SettingsArguments();

    @Mixin
    private UserClasses userClasses = new UserClasses();

    @Mixin
    private RanksOption ranks = new RanksOption();

    @Option(
            names = "--run-dir",
            paramLabel = "DIR",
            description = "The run's folder; by default a new one under runs/.")
    private @Nullable Path runFolder;

    @Option(
            names = "--seeds",
            split = ",",
            paramLabel = "N",
            description = "Trains once from each seed, in DIR/seed-N, and compares the runs in DIR/report.html.")
    private List<Long> seeds = new ArrayList<>();

    @Override
    public Integer call() {
        userClasses.install();
        if (seeds.isEmpty()) return train(settings.read(), runFolder, ranks, userClasses);
        if (ranks.size() > 1) {
            throw new BadInputException(
                    "--seeds cannot go with several ranks; give each seed=N a command and a --run-dir,"
                            + " and compare them with `canter report`");
        }
        Settings common = settings.read();
        // With the seeds among its settings, a series gets another folder in a SLURM job than a single run does.
        Settings series = Installation.hideSecrets(common).with("--seeds", Map.of("seed", seeds));
        Path folder =
                RunFolder.choose(series, named(runFolder), Optional.empty()).path();
        try {
            return new SeedSeries(common, seeds, folder).train();
        } finally {
            SlurmJobFolder.removeIfUnused(folder);
        }
    }

    private static @Nullable Path named(@Nullable Path runFolder) {
        // An unset shell variable must not scatter a run over the current folder.
        if (runFolder != null && runFolder.toString().isEmpty()) {
            throw new BadInputException("--run-dir is empty; name a folder, or leave the option out");
        }
        return runFolder;
    }

    private static Training.Builder inFolder(Settings settings, @Nullable Path runFolder) {
        Path folder = named(runFolder);
        return folder == null ? Training.of(settings) : Training.of(settings).runFolder(folder);
    }

    static int train(Settings settings, @Nullable Path runFolder, RanksOption ranks, UserClasses userClasses) {
        TrainingResult result =
                ranks.applyTo(inFolder(settings, runFolder)).handleSignals().run();
        if (result.rank() == 0 && result.ending() != TrainingResult.Ending.STOPPED) {
            System.err.println(
                    "Saved. To score it: canter eval " + Shell.quote(result.runFolder()) + userClasses.asOptions());
        }
        return exitStatus(result);
    }

    static int exitStatus(TrainingResult result) {
        return result.requeued() ? Main.DONE : Main.statusAfter(result.signal());
    }
}
