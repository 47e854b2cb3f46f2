package dev.canter.policy.checkpoint;

import dev.canter.common.BadInputException;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Named tensors and text. The parts of a run each add their own, and read them back. Not thread-safe. */
public final class Checkpoint {
    private final SortedMap<String, Tensor> tensors = new TreeMap<>();
    private final SortedMap<String, String> metadata = new TreeMap<>();
    private final String source;

    public Checkpoint() {
        this("the checkpoint");
    }

    Checkpoint(String source) {
        this.source = source;
    }

    /** What messages call this checkpoint: its file, if it came from one. */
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

    /** A copy with all the text, and the tensors whose names pass. */
    public Checkpoint select(Predicate<String> names) {
        var copy = new Checkpoint(source);
        copy.metadata.putAll(metadata);
        copy.tensors.putAll(tensors);
        copy.tensors.keySet().removeIf(names.negate());
        return copy;
    }

    /** A tensor that must be there. */
    public Tensor tensor(String name) {
        Tensor tensor = tensors.get(name);
        if (tensor == null) {
            throw new BadInputException(
                    source + " has no tensor " + name + "; use a checkpoint of a run with the same settings");
        }
        return tensor;
    }

    /** A tensor that must be there with this type and shape. */
    public Tensor tensor(String name, Tensor.Type type, List<Integer> shape) {
        Tensor tensor = tensor(name);
        if (tensor.type() != type || !tensor.shape().equals(shape)) {
            throw new BadInputException(source + " does not fit: its tensor " + name + " is " + tensor + ", but " + type
                    + shape + " is needed; use the environment and policy settings that it was trained with");
        }
        return tensor;
    }

    public double[] doubles(String name, int count) {
        return tensor(name, Tensor.Type.F64, List.of(count)).doubles();
    }

    public long count(String name) {
        return tensor(name, Tensor.Type.I64, List.of(1)).longs()[0];
    }

    /** Metadata that must be there. */
    public String text(String key) {
        String text = metadata.get(key);
        if (text == null) {
            throw new BadInputException(
                    source + " has no " + key + " in its metadata; use a checkpoint written by Canter's training");
        }
        return text;
    }
}
