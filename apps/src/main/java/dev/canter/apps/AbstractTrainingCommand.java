package dev.canter.apps;

import dev.canter.common.BadInputException;
import dev.canter.trainer.Training;
import dev.canter.trainer.TrainingResult;
import dev.canter.trainer.config.Settings;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that {@code train} and {@code habitat} share, and the one training run that both make. */
abstract class AbstractTrainingCommand extends ClasspathCommand {
    @Mixin
    RanksOption ranks = new RanksOption();

    @Option(names = "--run-dir", paramLabel = "DIR", description = "The run's folder; by default a new one in runs/.")
    private @Nullable Path runFolder;

    @Nullable
    Path runFolder() {
        // An unset shell variable must not scatter a run's files over the working folder.
        if (runFolder != null && runFolder.toString().isEmpty()) {
            throw new BadInputException("--run-dir is empty; name a folder, or leave the option out");
        }
        return runFolder;
    }

    /** Trains or resumes, and returns the exit status. */
    int train(Settings settings) {
        Training.Builder training = ranks.applyTo(Training.of(settings));
        Path folder = runFolder();
        if (folder != null) training.runFolder(folder);
        TrainingResult result = training.handleSignals().run();
        if (result.rank() == 0 && result.ending() != TrainingResult.Ending.STOPPED) {
            System.err.println(
                    "Saved. To score it: canter eval " + ShellWords.quote(result.runFolder()) + classpathOptions());
        }
        return Main.statusAfter(result);
    }
}
