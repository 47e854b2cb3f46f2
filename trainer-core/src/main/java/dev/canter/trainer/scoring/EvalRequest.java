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
 * The options that a caller has given to an evaluation or a playback, before any checkpoint is read.
 *
 * @param source a checkpoint file, a run folder or a checkpoint folder
 * @param settings these override the settings that are stored in the checkpoint
 * @param notes receives messages for the user
 */
public record EvalRequest(Path source, Settings settings, EnvCatalog environments, Consumer<String> notes) {
    public static EvalRequest of(Path source) {
        return new EvalRequest(source, Settings.empty(), new EnvCatalog(null), _ -> {});
    }

    public EvalRequest withFactory(EnvFactory<?> factory) {
        return new EvalRequest(source, settings, new EnvCatalog(factory), notes);
    }

    public EvalRequest withSettings(Settings more) {
        return new EvalRequest(source, settings.and(more), environments, notes);
    }

    public EvalRequest withoutKeys(Set<String> keys) {
        return new EvalRequest(source, settings.only(key -> !keys.contains(key)), environments, notes);
    }

    public EvalRequest withNotes(Consumer<String> sink) {
        return new EvalRequest(source, settings, environments, note -> sink.accept(Redactor.redact(note)));
    }

    /** Whether the setting with this key has any effect on an evaluation. */
    public static boolean acceptsKey(String key) {
        return EvaluationSettings.applies(key);
    }

    /** Reads the checkpoint, or the latest checkpoint if the source is a folder. */
    public EvalSetup open() {
        return new EvalSetup(this, CheckpointLookup.open(source, notes));
    }
}
