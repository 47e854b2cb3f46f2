package dev.canter.trainer.run;

import dev.canter.policy.checkpoint.Checkpoint;

/** Stores one checkpoint inside another, under a prefix. Metadata that the two share is stored once. */
public final class NestedCheckpoints {
    private NestedCheckpoints() {}

    public static void put(Checkpoint outer, String prefix, Checkpoint inner) {
        inner.tensors().forEach((name, tensor) -> outer.put(prefix + name, tensor));
        inner.metadata().forEach((key, text) -> {
            if (!text.equals(outer.metadata().get(key))) outer.put(prefix + key, text);
        });
    }

    /** Copies what was stored under the prefix over {@code base}, which supplies the shared parts, and returns it. */
    public static Checkpoint overlay(Checkpoint outer, String prefix, Checkpoint base) {
        outer.tensors().forEach((name, tensor) -> {
            if (name.startsWith(prefix)) base.put(name.substring(prefix.length()), tensor);
        });
        outer.metadata().forEach((key, text) -> {
            if (key.startsWith(prefix)) base.put(key.substring(prefix.length()), text);
        });
        return base;
    }
}
