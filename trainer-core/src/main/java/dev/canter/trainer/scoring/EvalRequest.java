package dev.canter.trainer.scoring;

import dev.canter.common.internal.Redactor;
import dev.canter.env.EnvFactory;
import dev.canter.trainer.config.Settings;
import dev.canter.trainer.folder.CheckpointLookup;
import dev.canter.trainer.workers.EnvCatalog;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.Consumer;

/**
 * What a caller has asked of an evaluation or a playback.
 *
 * @param source a checkpoint, or a folder of a run or of its checkpoints
 * @param settings to lay over those in a checkpoint
 */
public record EvalRequest(Path source, Settings settings, EnvCatalog environments, Consumer<String> notes) {
    public static EvalRequest of(Path source) {
        return new EvalRequest(source, Settings.empty(), new EnvCatalog(null), _ -> {});
    }

    public EvalRequest in(EnvFactory<?> factory) {
        return new EvalRequest(source, settings, new EnvCatalog(factory), notes);
    }

    public EvalRequest with(Settings more) {
        return new EvalRequest(source, settings.and(more), environments, notes);
    }

    public EvalRequest without(Set<String> keys) {
        return new EvalRequest(source, settings.only(key -> !keys.contains(key)), environments, notes);
    }

    public EvalRequest notes(Consumer<String> sink) {
        return new EvalRequest(source, settings, environments, note -> sink.accept(Redactor.redact(note)));
    }

    /** Whether an evaluation takes this key. */
    public static boolean takes(String key) {
        return EvaluationSettings.applies(key);
    }

    /** Reads the checkpoint, or a folder's latest. */
    public EvalSetup open() {
        return new EvalSetup(this, CheckpointLookup.open(source, notes));
    }
}
