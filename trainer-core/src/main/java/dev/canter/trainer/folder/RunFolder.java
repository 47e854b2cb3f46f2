package dev.canter.trainer.folder;

import dev.canter.common.BadInputException;
import dev.canter.common.files.OutputFiles;
import dev.canter.common.files.Replaceable;
import dev.canter.reporting.files.RunFiles;
import dev.canter.trainer.config.RunConfig;
import dev.canter.trainer.config.Settings;
import dev.canter.transport.ranks.SlurmJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where a run's files are. The checkpoints may lie elsewhere; each of the two folders then names the other. */
public record RunFolder(Path path, CheckpointFolder checkpoints) {
    static final String LOG = "train.log";
    static final String EVENTS = "tb";
    static final String STOP = "STOP";
    private static final String CHECKPOINTS = "checkpoints";
    private static final String RUN_POINTER = ".run";
    private static final DateTimeFormatter TIMESTAMP = DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT);

    /** The run that a path to a run folder, a checkpoint folder or a checkpoint belongs to. */
    public static Optional<RunFolder> around(Path path) {
        Path folder = Files.isDirectory(path) ? path : path.toAbsolutePath().getParent();
        if (folder == null) return Optional.empty();
        if (Manifest.existsIn(folder)) return Optional.of(at(folder));
        var checkpoints = new CheckpointFolder(folder);
        return homeOf(folder).filter(Manifest::existsIn).map(run -> new RunFolder(run, checkpoints));
    }

    /** The run folder that a checkpoint folder names, or else the one that it lies in. */
    static Optional<Path> homeOf(Path checkpointFolder) {
        Path folder = checkpointFolder.toAbsolutePath().normalize();
        return pointedTo(folder)
                .or(() -> Optional.ofNullable(folder.getParent())
                        .filter(run -> run.resolve(CHECKPOINTS).equals(folder) && Manifest.existsIn(run)));
    }

    /** The run in a folder, which need not exist yet. */
    public static RunFolder at(Path path) {
        var usual = new CheckpointFolder(path.resolve(CHECKPOINTS));
        // If the moved checkpoints are gone and the usual folder has some, the user has brought them back.
        return new RunFolder(
                path,
                Manifest.movedCheckpoints(path)
                        .map(CheckpointFolder::new)
                        .filter(moved -> moved.hasResumeState() || !usual.hasResumeState())
                        .orElse(usual));
    }

    /**
     * The folders of a run that is about to start: those given, those of the run to resume, or new ones.
     *
     * @param launch the end of a new folder's name, for ranks that must choose the same one before they are connected
     */
    public static RunFolder choose(Settings settings, @Nullable Path runFolder, Optional<String> launch) {
        Path checkpoints = settings.text("checkpoint_folder")
                .filter(text -> !text.isBlank() && !text.equals(RunConfig.AUTO))
                .flatMap(RunFolder::asPath)
                .orElse(null);
        String label = settings.presetNames().stream()
                .findFirst()
                .or(() -> settings.text("env.id"))
                .orElse("run");
        return choose(runFolder, checkpoints, () -> newPath(label, launch, settings));
    }

    private static Optional<Path> asPath(String text) {
        try {
            return Optional.of(Path.of(text));
        } catch (InvalidPathException refusedWithTheOtherSettings) {
            return Optional.empty();
        }
    }

    private static RunFolder choose(@Nullable Path runFolder, @Nullable Path checkpointFolder, Supplier<Path> newPath) {
        if (checkpointFolder == null) {
            return at(runFolder != null ? runFolder : newPath.get()).requireCheckpointFolder();
        }
        Path path = runFolder != null
                ? runFolder
                : pointedTo(checkpointFolder)
                        .filter(run -> !usesOther(run, checkpointFolder))
                        .orElseGet(newPath);
        CheckpointFolder recorded = at(path).checkpoints();
        var moved = new CheckpointFolder(checkpointFolder);
        if (recorded.hasResumeState() && !moved.hasResumeState()) {
            throw new BadInputException("checkpoint_folder = " + checkpointFolder + ", but the run in " + path
                    + " has its checkpoints in " + recorded.path()
                    + "; move them there, leave the setting out, or choose another run folder");
        }
        return new RunFolder(path, moved);
    }

    /** Whether the run uses another checkpoint folder, as it does when this one is a copy that still names the run. */
    private static boolean usesOther(Path run, Path checkpointFolder) {
        CheckpointFolder used = at(run).checkpoints();
        return used.hasResumeState() && !RealPaths.same(used.path(), checkpointFolder);
    }

    /** A missing checkpoint folder may be a disk that is not mounted, so it must not start a new run. */
    private RunFolder requireCheckpointFolder() {
        if (!checkpointsMoved() || Files.isDirectory(checkpoints.path())) return this;
        throw new BadInputException("the run in " + path + " keeps its checkpoints in " + checkpoints.path()
                + ", which is missing; say where they are now with checkpoint_folder, or choose another run folder");
    }

    /**
     * Under SLURM the folder is named after the job, so that it resumes when requeued. Otherwise a random suffix
     * separates runs that start in one second, on any machine, and nothing need be created before the settings are
     * checked.
     */
    private static Path newPath(String label, Optional<String> launch, Settings settings) {
        String stem = label.replaceAll("[^A-Za-z0-9_-]", "_");
        Optional<SlurmJob> job = SlurmJob.detect(System.getenv());
        if (job.isPresent()) {
            return SlurmJobFolder.claim(
                    Path.of("runs", stem + "-job" + job.get().id()),
                    settings,
                    job.get().isRestarted());
        }
        if (launch.isPresent()) return Path.of("runs", stem + "-" + launch.get());
        String time = TIMESTAMP.format(LocalDateTime.now(ZoneId.systemDefault()));
        return Path.of("runs", stem + "-" + time + "-" + HexFormat.of().toHexDigits(new Random().nextInt()));
    }

    private static Optional<Path> pointedTo(Path checkpointFolder) {
        try {
            return Optional.of(Path.of(Files.readString(checkpointFolder.resolve(RUN_POINTER))));
        } catch (IOException absent) {
            return Optional.empty();
        }
    }

    public boolean checkpointsMoved() {
        return !keepsCheckpointsIn(path.resolve(CHECKPOINTS));
    }

    public boolean keepsCheckpointsIn(Path folder) {
        return checkpoints
                .path()
                .toAbsolutePath()
                .normalize()
                .equals(folder.toAbsolutePath().normalize());
    }

    /** Whether the checkpoint folder names this run folder. */
    boolean isLinked() {
        return pointedTo(checkpoints.path())
                .filter(run -> RealPaths.same(run, path))
                .isPresent();
    }

    /** Writes this folder's path into a checkpoint folder that lies elsewhere. */
    public void link() throws IOException {
        if (!checkpointsMoved()) return;
        write(checkpoints.path().resolve(RUN_POINTER), path.toAbsolutePath().toString());
    }

    public void writeSettings(String yaml) throws IOException {
        write(settings(), yaml);
    }

    private static void write(Path file, String text) throws IOException {
        OutputFiles.write(file, Replaceable.IN_LOCKED_FOLDER, OutputFiles.Content.of(text));
    }

    public Path settings() {
        return path.resolve(RunFiles.SETTINGS);
    }

    /** Whoever creates this file asks the run to save and stop. */
    public Path stopFile() {
        return path.resolve(STOP);
    }

    public Path evaluations() {
        return path.resolve("eval");
    }

    /** Where ranks on several machines write their heartbeats. */
    public Path heartbeats() {
        return path.resolve("ranks");
    }

    public Path workerLogs(int rank) {
        return path.resolve(rank == 0 ? "workers" : "workers/rank-" + rank);
    }

    public Path evaluationWorkerLogs() {
        return evaluations().resolve("workers");
    }

    public Path logFile(RunConfig config) {
        return config.logFile().equals(RunConfig.AUTO) ? path.resolve(LOG) : Path.of(config.logFile());
    }

    /** Where the run's event files are, if it has any. */
    public Optional<Path> tensorboard(RunConfig config) {
        String setting = config.tensorboardDir();
        if (setting.isEmpty()) return Optional.empty();
        if (setting.equals(RunConfig.AUTO)) return Optional.of(path.resolve(EVENTS));
        return Optional.of(new TensorBoardFolder(Path.of(setting), path, id()).find());
    }

    /**
     * Like {@link #tensorboard}, and reserves the folder for this run.
     *
     * @param wroteThereBefore whether the run is resumed with the same {@code tensorboard_dir} and writer
     */
    public Optional<Path> claimTensorboard(RunConfig config, String runId, boolean wroteThereBefore)
            throws IOException {
        String setting = config.tensorboardDir();
        if (setting.isEmpty() || setting.equals(RunConfig.AUTO)) return tensorboard(config);
        var events = new TensorBoardFolder(Path.of(setting), path, runId);
        return Optional.of(config.writerType().equals("tb") ? events.claim(wroteThereBefore) : events.find());
    }

    /** The id in the manifest, or a new one. A run that starts again before its first update thus keeps its id. */
    public String id() {
        return Manifest.runId(path).orElseGet(() -> HexFormat.of().toHexDigits(new Random().nextLong()));
    }
}
