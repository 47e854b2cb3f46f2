package dev.canter.policy.checkpoint;

import dev.canter.common.BadInputException;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * The content of a checkpoint: named tensors and text metadata. Each {@link Resumable} part of a run adds its own
 * entries and reads them back. The getters throw {@link BadInputException} for an entry that is missing or does not
 * fit. Not thread-safe.
 */
public final class Checkpoint {
    private final SortedMap<String, Tensor> tensors = new TreeMap<>();
    private final SortedMap<String, String> metadata = new TreeMap<>();
    private final String source;

    public Checkpoint() {
        this("the checkpoint");
    }

    /** An empty checkpoint that error messages call {@code source}. */
    public Checkpoint(String source) {
        this.source = source;
    }

    /** The name of this checkpoint in error messages: its path, if it came from a file. */
    public String source() {
        return source;
    }

    public SortedMap<String, Tensor> tensors() {
        return Collections.unmodifiableSortedMap(tensors);
    }

    public SortedMap<String, String> metadata() {
        return Collections.unmodifiableSortedMap(metadata);
    }

    public void put(String name, Tensor tensor) {
        tensors.put(name, tensor);
    }

    public void put(String key, String text) {
        metadata.put(key, text);
    }

    /** A copy with all the metadata, and only the tensors whose names match. */
    public Checkpoint select(Predicate<String> names) {
        var copy = new Checkpoint(source);
        copy.metadata.putAll(metadata);
        copy.tensors.putAll(tensors);
        copy.tensors.keySet().removeIf(names.negate());
        return copy;
    }

    public Tensor tensor(String name) {
        Tensor tensor = tensors.get(name);
        if (tensor == null) {
            throw new BadInputException(
                    source + " has no tensor " + name + "; use a checkpoint of a run with the same settings");
        }
        return tensor;
    }

    /** The tensor of this name, which must have this type and shape. */
    public Tensor tensor(String name, Tensor.Type type, List<Integer> shape) {
        Tensor tensor = tensor(name);
        if (tensor.type() != type || !tensor.shape().equals(shape)) {
            throw new BadInputException(source + " does not fit: its tensor " + name + " is " + tensor + ", but " + type
                    + shape + " is needed; use the environment and policy settings that it was trained with");
        }
        return tensor;
    }

    /** The values of an F64 vector, which must have this length. */
    public double[] doubles(String name, int count) {
        return tensor(name, Tensor.Type.F64, List.of(count)).doubles();
    }

    /** The value of an I64 tensor with one element. */
    public long count(String name) {
        return tensor(name, Tensor.Type.I64, List.of(1)).longs()[0];
    }

    /** The metadata under this key. */
    public String text(String key) {
        String text = metadata.get(key);
        if (text == null) {
            throw new BadInputException(
                    source + " has no " + key + " in its metadata; use a checkpoint written by Canter's training");
        }
        return text;
    }
}
