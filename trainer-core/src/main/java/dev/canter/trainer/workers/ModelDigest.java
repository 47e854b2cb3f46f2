package dev.canter.trainer.workers;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.FileErrors;
import dev.canter.env.EnvFactory;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.trainer.config.EnvConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The SHA-256 of each of an environment's {@linkplain EnvFactory#modelFiles model files}, such as a robot's MJCF and
 * meshes. Checkpoints store it, so that a resume or an evaluation notices a changed model. It includes neither folder
 * names nor the main file's name, so a model may be moved.
 */
public final class ModelDigest {
    private static final String METADATA = "model_digest";

    private final Map<Path, String> lines = new LinkedHashMap<>();

    /** Reads the files. */
    public <P extends Record> ModelDigest(EnvSource<P> environment) {
        this(environment.factory().modelFiles(environment.parameters()));
    }

    ModelDigest(List<Path> files) {
        for (Path file : files) {
            lines.put(file, sha256(file) + (lines.isEmpty() ? "" : " " + file.getFileName()));
        }
    }

    /** One line for each file; empty if the environment has none. */
    public String text() {
        return String.join("\n", lines.values());
    }

    public void save(Checkpoint checkpoint) {
        if (!lines.isEmpty()) checkpoint.put(METADATA, text());
    }

    /**
     * Compares with the digest in a checkpoint, if that has one.
     *
     * @return a description of the change, if the model has changed and {@code env.accept_changed_model} is set
     * @throws BadInputException if the model has changed and that setting is off
     */
    public Optional<String> check(Checkpoint checkpoint, EnvConfig settings) {
        String saved = checkpoint.metadata().get(METADATA);
        if (saved == null) return Optional.empty();
        Set<String> savedLines = saved.lines().collect(Collectors.toSet());
        if (savedLines.equals(Set.copyOf(lines.values()))) return Optional.empty();
        String files = lines.keySet().stream()
                .filter(file -> !savedLines.contains(lines.get(file)))
                .map(Path::toString)
                .collect(Collectors.joining(", "));
        String change = files.isEmpty()
                ? "the model lacks files that it had in training"
                : "the model differs from that of training in " + files;
        if (settings.acceptChangedModel()) return Optional.of(change);
        throw new BadInputException(checkpoint.source() + ": " + change
                + "; put back the model as it was, point env.model at a copy of that, or set "
                + EnvConfig.ACCEPT_CHANGED_MODEL + "=true to go on with this one");
    }

    /** Reads the files again, and names those that have changed or gone since this digest was taken. */
    public Optional<String> describeChange() {
        String files = lines.entrySet().stream()
                .filter(line ->
                        !Files.isReadable(line.getKey()) || !line.getValue().startsWith(sha256(line.getKey())))
                .map(line -> line.getKey().toString())
                .collect(Collectors.joining(", "));
        return files.isEmpty()
                ? Optional.empty()
                : Optional.of("the model has changed since the start, in " + files + "; put it back as it was, or start"
                        + " again with " + EnvConfig.ACCEPT_CHANGED_MODEL + "=true");
    }

    private static String sha256(Path file) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(file)));
        } catch (IOException e) {
            throw new BadInputException(
                    "cannot read the model's file " + file + ": " + FileErrors.reason(e)
                            + "; put it back, or point env.model at a copy",
                    e);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
