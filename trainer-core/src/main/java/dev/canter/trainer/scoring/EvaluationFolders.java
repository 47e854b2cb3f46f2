package dev.canter.trainer.scoring;

import dev.canter.reporting.files.RunFiles;
import dev.canter.trainer.config.RunConfig;
import dev.canter.trainer.folder.RunFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Where an evaluation writes, beyond its results.
 *
 * @param workerLogs for what worker processes print, if it is to be kept
 * @param tensorboard for the videos' previews
 */
public record EvaluationFolders(Optional<Path> workerLogs, Path videos, Optional<Path> tensorboard) {

    /** Those of the run that a path belongs to; videos of a checkpoint without a run go beside it. */
    public static EvaluationFolders around(Path runOrCheckpoint, RunConfig config) {
        Optional<RunFolder> run = RunFolder.around(runOrCheckpoint);
        Path beside = Files.isDirectory(runOrCheckpoint)
                ? runOrCheckpoint.resolve(RunFiles.VIDEOS)
                : runOrCheckpoint.resolveSibling(RunFiles.VIDEOS);
        return new EvaluationFolders(
                run.map(RunFolder::evaluationWorkerLogs),
                run.map(folder -> folder.path().resolve(RunFiles.VIDEOS)).orElse(beside),
                // A folder of its own, as TensorBoard follows one writer in each.
                run.flatMap(folder -> folder.tensorboard(config)).map(folder -> folder.resolve(RunFiles.VIDEOS)));
    }
}
