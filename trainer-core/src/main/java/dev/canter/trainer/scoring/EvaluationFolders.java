package dev.canter.trainer.scoring;

import dev.canter.reporting.files.RunFiles;
import dev.canter.trainer.config.RunConfig;
import dev.canter.trainer.folder.RunFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The folders for an evaluation's logs and videos.
 *
 * @param workerLogs for the output of worker processes, or empty to discard that
 * @param tensorboard for the animated previews of the videos, or empty to write none
 */
public record EvaluationFolders(Optional<Path> workerLogs, Path videos, Optional<Path> tensorboard) {

    /** The folders of the run that the path belongs to. The videos of a checkpoint outside any run go beside it. */
    public static EvaluationFolders around(Path runOrCheckpoint, RunConfig config) {
        Optional<RunFolder> run = RunFolder.around(runOrCheckpoint);
        Path beside = Files.isDirectory(runOrCheckpoint)
                ? runOrCheckpoint.resolve(RunFiles.VIDEOS)
                : runOrCheckpoint.resolveSibling(RunFiles.VIDEOS);
        return new EvaluationFolders(
                run.map(RunFolder::evaluationWorkerLogs),
                run.map(folder -> folder.path().resolve(RunFiles.VIDEOS)).orElse(beside),
                // TensorBoard follows only one event file in each folder, so the previews need a subfolder.
                run.flatMap(folder -> folder.tensorboard(config)).map(folder -> folder.resolve(RunFiles.VIDEOS)));
    }
}
