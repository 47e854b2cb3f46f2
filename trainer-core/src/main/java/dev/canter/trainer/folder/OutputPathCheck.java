package dev.canter.trainer.folder;

import dev.canter.common.BadInputException;
import dev.canter.common.files.OutputFiles;
import dev.canter.common.files.Replaceable;
import dev.canter.common.internal.FileErrors;
import dev.canter.reporting.files.RunFiles;
import dev.canter.trainer.config.RunConfig;
import dev.canter.trainer.config.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/** Refuses a {@code checkpoint_folder}, {@code tensorboard_dir} or {@code log_file} that belongs to someone else. */
public final class OutputPathCheck {
    private static final Set<String> RUN_FILES =
            Set.of(RunFiles.SETTINGS, RunFiles.MANIFEST, RunFiles.METRICS, RunFiles.PAGE, RunFolder.STOP);

    /** Each of Canter's lines starts with the time. */
    private static final Replaceable CANTER_LOG = Replaceable.startingWith("\\d{4}-\\d\\d-\\d\\dT[\\d:]{8}Z ");

    private OutputPathCheck() {}

    /** Checks the three settings, and changes no file. */
    public static void check(RunFolder folder, RunConfig config) {
        if (folder.checkpointsMoved()) {
            requireOutsideOtherRuns("checkpoint_folder", folder.checkpoints().path(), folder);
        }
        if (!config.tensorboardDir().isEmpty() && !config.tensorboardDir().equals(RunConfig.AUTO)) {
            requireOutsideOtherRuns("tensorboard_dir", Path.of(config.tensorboardDir()), folder);
        }
        Path log = folder.logFile(config);
        // A device such as /dev/stdout is not checked, as the user may have redirected it to any file.
        if (!config.logFile().equals(RunConfig.AUTO) && !log.startsWith("/dev")) {
            requireOutsideOtherRuns("log_file", log, folder);
            requireLog(log, folder);
        }
    }

    /**
     * Refuses another run's checkpoint folder. Call it before resolving the settings, whose errors would hide this one.
     */
    public static void requireOwnCheckpoints(RunFolder folder, Settings given) {
        if (!folder.checkpointsMoved()) return;
        Path checkpoints = folder.checkpoints().path();
        Optional<Path> home = RunFolder.homeOf(checkpoints).filter(run -> !RealPaths.same(run, folder.path()));
        if (home.isEmpty()) return;
        Optional<String> id = ResumePoint.find(folder.checkpoints())
                .map(ResumePoint::header)
                .filter(header -> header.updates() > 0 || folder.checkpoints().hasResults())
                .map(CheckpointHeader::runId);
        if (id.isEmpty()) return;
        boolean sameRun = Manifest.runId(folder.path()).equals(id);
        CheckpointFolder theirs = RunFolder.at(home.get()).checkpoints();
        boolean homeStillExists = Manifest.runId(home.get()).equals(id) && theirs.hasResumeState();
        if (homeStillExists && RealPaths.same(theirs.path(), checkpoints)) {
            throw new BadInputException(
                    sameRun
                            ? folder.path() + " is a copy of the run in " + home.get() + ", which still uses "
                                    + checkpoints + "; copy that folder too, and name the copy with checkpoint_folder"
                            : "checkpoint_folder = " + checkpoints + " holds another run, the one in " + home.get()
                                    + "; choose another checkpoint_folder, or that run folder to resume it");
        }
        // Otherwise the checkpoints are a copy, or their run folder has moved here or to some unknown place.
        if (homeStillExists
                || sameRun
                || Boolean.parseBoolean(given.text("require_resume").orElse(""))) return;
        throw new BadInputException("checkpoint_folder = " + checkpoints + " holds another run, last seen in "
                + home.get() + "; choose another checkpoint_folder, or add require_resume=true to resume that run in "
                + folder.path());
    }

    /** A run whose folder contains this one is ignored, since someone may have trained in a project's top folder. */
    private static void requireOutsideOtherRuns(String key, Path place, RunFolder folder) {
        for (Path above = RealPaths.of(place);
                above != null && !RealPaths.isWithin(folder.path(), above);
                above = above.getParent()) {
            if (Manifest.runId(above).isPresent()) {
                throw new BadInputException(key + " = " + place + " lies in " + above
                        + ", which holds another run; choose another place, or auto for this run's folder");
            }
        }
    }

    /** Runs may share a log, as they only add lines to it. Lines would spoil any other kind of file. */
    private static void requireLog(Path log, RunFolder folder) {
        Path file = RealPaths.of(log);
        String name = String.valueOf(file.getFileName());
        boolean inRun = RealPaths.isWithin(file, folder.path())
                || RealPaths.isWithin(file, folder.checkpoints().path());
        if (inRun && (RUN_FILES.contains(name) || name.startsWith(".") || name.endsWith(".safetensors"))) {
            throw new BadInputException("log_file = " + log
                    + " takes the name of one of the run's own files; choose a name such as train.log");
        }
        if (!Files.isRegularFile(file) || name.endsWith(".log")) return;
        try {
            OutputFiles.requireReplaceable(file, CANTER_LOG);
        } catch (IOException e) {
            throw new BadInputException(
                    "cannot add lines to log_file = " + log + ": " + FileErrors.reason(e)
                            + "; choose a new file, or one that ends in .log",
                    e);
        }
    }
}
