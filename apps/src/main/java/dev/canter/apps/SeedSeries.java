package dev.canter.apps;

import dev.canter.common.internal.Problems;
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

/** The same training from several seeds, one after the other, each in a folder of its own. */
record SeedSeries(Settings settings, List<Long> seeds, Path folder) {
    /** Settings that would have the runs share a folder, if they are given. */
    private static final List<String> PLACES = List.of("checkpoint_folder", "tensorboard_dir", "eval.video_dir");

    SeedSeries {
        new Problems()
                .require(Set.copyOf(seeds).size() == seeds.size(), "--seeds", seeds, "a list with no seed twice")
                .require(seeds.stream().allMatch(seed -> seed >= 0), "--seeds", seeds, "a list of numbers from 0 up")
                .throwIfAny();
    }

    /** Runs that are finished stay as they are, so the same command resumes the series. Returns the exit status. */
    int train() {
        ReportCommand.requireWritable(folder.resolve(RunFiles.PAGE));
        for (long seed : seeds) {
            TrainingResult result = Training.of(settingsOf(seed))
                    .runFolder(folder.resolve(name(seed)))
                    .handleSignals()
                    .run();
            if (result.ending() == TrainingResult.Ending.STOPPED) {
                if (!result.requeued()) {
                    System.err.println(
                            "To go on with all seeds, run the same command with --run-dir " + Shell.quote(folder));
                }
                return TrainCommand.exitStatus(result);
            }
        }
        ReportCommand.write(List.of(folder), folder.resolve(RunFiles.PAGE));
        return Main.DONE;
    }

    private Settings settingsOf(long seed) {
        Map<String, Object> own = new HashMap<>(Map.of("seed", seed));
        for (String key : PLACES) given(key).ifPresent(place -> own.put(key, place + File.separator + name(seed)));
        given("log_file").ifPresent(file -> own.put("log_file", file + "." + name(seed)));
        return settings.with("--seeds", own);
    }

    private Optional<String> given(String key) {
        return settings.text(key).filter(text -> !text.isEmpty() && !text.equals(RunConfig.AUTO));
    }

    private static String name(long seed) {
        return "seed-" + seed;
    }
}
