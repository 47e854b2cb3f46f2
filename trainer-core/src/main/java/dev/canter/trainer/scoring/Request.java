package dev.canter.trainer.scoring;

import dev.canter.common.internal.Redactor;
import dev.canter.env.EnvFactory;
import dev.canter.trainer.config.Settings;
import dev.canter.trainer.folder.Checkpoints;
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
public record Request(Path source, Settings settings, EnvCatalog environments, Consumer<String> notes) {
    public static Request of(Path source) {
        return new Request(source, Settings.empty(), new EnvCatalog(null), _ -> {});
    }

    public Request in(EnvFactory<?> factory) {
        return new Request(source, settings, new EnvCatalog(factory), notes);
    }

    public Request with(Settings more) {
        return new Request(source, settings.and(more), environments, notes);
    }

    public Request without(Set<String> keys) {
        return new Request(source, settings.only(key -> !keys.contains(key)), environments, notes);
    }

    public Request notes(Consumer<String> sink) {
        return new Request(source, settings, environments, note -> sink.accept(Redactor.redact(note)));
    }

    /** Whether an evaluation takes this key. */
    public static boolean takes(String key) {
        return EvaluationSettings.applies(key);
    }

    /** Reads the checkpoint, or a folder's latest. */
    public Trial open() {
        return new Trial(this, Checkpoints.open(source, notes));
    }
}
