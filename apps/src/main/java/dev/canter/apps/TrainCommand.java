package dev.canter.apps;

import dev.canter.common.BadInputException;
import dev.canter.trainer.config.Settings;
import dev.canter.trainer.folder.RunFolder;
import dev.canter.trainer.folder.SlurmJobFolder;
import dev.canter.trainer.run.Installation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "train",
        description = "Trains a policy, or resumes the run in --run-dir.",
        footer = {"", "Example: canter train cartpole seed=2 rl.ppo.lr=1e-3 --run-dir runs/pole"})
final class TrainCommand extends AbstractTrainingCommand {
    @Mixin
    private SettingsArguments settings = new SettingsArguments();

    @Option(
            names = "--seeds",
            split = ",",
            paramLabel = "N",
            description = "Trains once from each seed, in DIR/seed-N, and compares the runs in DIR/report.html.")
    private List<Long> seeds = new ArrayList<>();

    @Override
    int run() {
        if (seeds.isEmpty()) return train(settings.read());
        if (ranks.size() > 1) {
            throw new BadInputException(
                    "--seeds cannot go with several ranks; give each seed=N a command and a --run-dir,"
                            + " and compare them with `canter report`");
        }
        Settings common = settings.read();
        // In a SLURM job the folder is named after the settings. Adding the seeds keeps it apart from a single run's.
        Settings series = Installation.hideSecrets(common).with("--seeds", Map.of("seed", seeds));
        Path folder = RunFolder.choose(series, runFolder(), Optional.empty()).path();
        try {
            return new SeedSeries(common, seeds, folder).train();
        } finally {
            SlurmJobFolder.removeIfUnused(folder);
        }
    }
}
