package dev.canter.apps;

import dev.canter.common.validation.Problems;
import dev.canter.reporting.files.RunFiles;
import dev.canter.trainer.Training;
import dev.canter.trainer.TrainingResult;
import dev.canter.trainer.config.RunConfig;
import dev.canter.trainer.config.Settings;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Implements {@code train --seeds}: the same training from each seed in turn, each in a folder of its own. */
record SeedSeries(Settings settings, List<Long> seeds, Path folder) {
    /** Each seed gets a subfolder of the folders that these settings name, so that the runs do not share them. */
    private static final List<String> FOLDER_KEYS = List.of("checkpoint_folder", "tensorboard_dir", "eval.video_dir");

    SeedSeries {
        new Problems()
                .require(Set.copyOf(seeds).size() == seeds.size(), "--seeds", seeds, "a list with no seed twice")
                .require(seeds.stream().allMatch(seed -> seed >= 0), "--seeds", seeds, "a list of numbers from 0 up")
                .throwIfAny();
    }

    /** Returns the exit status. Finished runs stay as they are, so the same command resumes the series. */
    int train() {
        ReportCommand.requireWritable(folder.resolve(RunFiles.PAGE));
        for (long seed : seeds) {
            TrainingResult result = Training.of(settingsOf(seed))
                    .runFolder(folder.resolve(folderName(seed)))
                    .handleSignals()
                    .run();
            if (result.ending() == TrainingResult.Ending.STOPPED) {
                if (!result.requeued()) {
                    System.err.println(
                            "To go on with all seeds, run the same command with --run-dir " + ShellWords.quote(folder));
                }
                return Main.statusAfter(result);
            }
        }
        ReportCommand.write(List.of(folder), folder.resolve(RunFiles.PAGE));
        return Main.DONE;
    }

    private Settings settingsOf(long seed) {
        Map<String, Object> perSeed = new HashMap<>(Map.of("seed", seed));
        for (String key : FOLDER_KEYS) {
            explicitPath(key).ifPresent(parent -> perSeed.put(key, parent + File.separator + folderName(seed)));
        }
        explicitPath("log_file").ifPresent(file -> perSeed.put("log_file", file + "." + folderName(seed)));
        return settings.with("--seeds", perSeed);
    }

    private Optional<String> explicitPath(String key) {
        return settings.text(key).filter(text -> !text.isEmpty() && !text.equals(RunConfig.AUTO));
    }

    private static String folderName(long seed) {
        return "seed-" + seed;
    }
}
