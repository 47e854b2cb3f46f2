package dev.canter.trainer.folder;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.canter.common.files.OutputFiles;
import dev.canter.common.files.Replaceable;
import dev.canter.policy.checkpoint.CheckpointFile;
import dev.canter.policy.kernel.Kernels;
import dev.canter.reporting.RunState;
import dev.canter.reporting.files.RunFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A run's {@code manifest.json}: what it ran on and how it stands. */
public final class Manifest {

    private static final String RUN_ID = "run_id";
    private static final String MOVED_CHECKPOINTS = "checkpoint_folder";
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Path file;
    private final ObjectNode content = JSON.createObjectNode();

    public Manifest(RunFolder folder, String runId, int threads, int ranks) {
        file = folder.path().resolve(RunFiles.MANIFEST);
        content.put("format_version", CheckpointFile.FORMAT_VERSION).put(RUN_ID, runId);
        content.putObject("versions")
                .put("canter", PlatformInfo.canterVersion())
                .put("java", PlatformInfo.java());
        content.put("system", PlatformInfo.system())
                .put("cpu", PlatformInfo.cpu())
                .put("threads", threads)
                .put("ranks", ranks)
                .put("kernels", Kernels.best().description());
        if (folder.checkpointsMoved()) {
            content.put(
                    MOVED_CHECKPOINTS,
                    folder.checkpoints().path().toAbsolutePath().toString());
        }
    }

    static boolean existsIn(Path runFolder) {
        return Files.isRegularFile(runFolder.resolve(RunFiles.MANIFEST));
    }

    /** Empty if the folder has no {@code manifest.json}, or has one that Canter did not write. */
    static Optional<String> runId(Path runFolder) {
        return text(runFolder, RUN_ID);
    }

    static Optional<Path> movedCheckpoints(Path runFolder) {
        return text(runFolder, MOVED_CHECKPOINTS).map(Path::of);
    }

    private static Optional<String> text(Path runFolder, String field) {
        return Optional.ofNullable(RunFiles.manifest(runFolder).path(field).textValue());
    }

    /** Appends the changes of this resume to those of earlier ones. Call it before the first {@link #write}. */
    public void addChanges(List<String> changes) {
        ArrayNode all = content.putArray(RunFiles.CHANGES);
        RunFiles.changes(file.resolveSibling("")).forEach(all::add);
        changes.forEach(all::add);
    }

    public void describeEnvironment(Map<String, Object> diagnostics) {
        content.set("environment", JSON.valueToTree(diagnostics));
    }

    public void write(RunState state) throws IOException {
        content.put(RunFiles.STATE, state.toString()).put("finished", state == RunState.FINISHED);
        byte[] bytes = JSON.writerWithDefaultPrettyPrinter().writeValueAsBytes(content);
        OutputFiles.write(file, Replaceable.IN_LOCKED_FOLDER, OutputFiles.Content.of(bytes));
    }
}
