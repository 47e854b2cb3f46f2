package dev.canter.trainer.workers;

import dev.canter.trainer.spi.ShardWorker;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Reports the warnings in environments' diagnostics. Each is reported once, however many shards have it. */
public final class EnvWarnings {
    private final Consumer<String> sink;
    private final Set<String> reported = new HashSet<>();

    public EnvWarnings(Consumer<String> sink) {
        this.sink = sink;
    }

    /** No shard may be in the middle of a step. */
    public void collect(List<ShardWorker> shards) {
        shards.forEach(shard -> collect(shard.diagnostics()));
    }

    public void collect(Map<String, Object> diagnostics) {
        if (!(diagnostics.get("warnings") instanceof List<?> lines)) return;
        for (Object line : lines) {
            if (reported.add(line.toString())) sink.accept(line.toString());
        }
    }
}
