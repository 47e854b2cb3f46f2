package dev.canter.policy.spec;

import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.ParameterSpec;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.layer.Shape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One path from observations to outputs, such as an actor or a critic. The inputs are encoded and concatenated, pass
 * through the body and then the memory, if there is one, and feed the heads. Towers share no weights, so they can learn
 * in parallel.
 *
 * @param extraHeads further output layers by name, for auxiliary losses. They read the same features as the action and
 *     value heads, and run only while learning.
 */
public record TowerSpec(
        List<InputSpec> inputs,
        Sequential body,
        @Nullable MemorySpec memory,
        @Nullable LayerSpec actionHead,
        @Nullable LayerSpec valueHead,
        Map<String, LayerSpec> extraHeads) {
    /** The name of the action head in {@link #heads()}. */
    public static final String ACTION = "action";

    /** The name of the value head in {@link #heads()}. */
    public static final String VALUE = "value";

    public TowerSpec {
        inputs = List.copyOf(inputs);
        // Sorted by name, because the order of the heads decides the initial weights and the order of sums.
        extraHeads = Collections.unmodifiableMap(new TreeMap<>(extraHeads));
    }

    /** A tower without extra heads. */
    public TowerSpec(
            List<InputSpec> inputs,
            Sequential body,
            @Nullable MemorySpec memory,
            @Nullable LayerSpec actionHead,
            @Nullable LayerSpec valueHead) {
        this(inputs, body, memory, actionHead, valueHead, Map.of());
    }

    /** All heads of this tower by name: the action head, the value head, and then the extra heads. */
    public Map<String, LayerSpec> heads() {
        Map<String, LayerSpec> heads = new LinkedHashMap<>();
        if (actionHead != null) heads.put(ACTION, actionHead);
        if (valueHead != null) heads.put(VALUE, valueHead);
        heads.putAll(extraHeads);
        return heads;
    }

    /** The shape of the concatenated encodings of the inputs, which the body reads. */
    public Shape joined() {
        return Shape.vector(inputs.stream().mapToInt(InputSpec::features).sum());
    }

    /** The shape of the body's output, which the memory reads. */
    public Shape afterBody() {
        return body.output(joined());
    }

    /** The shape that the heads read. */
    public Shape features() {
        return memory == null ? afterBody() : Shape.vector(memory.size());
    }

    public List<ParameterSpec> parameters() {
        List<ParameterSpec> parameters = new ArrayList<>();
        inputs.forEach(input -> parameters.addAll(input.parameters()));
        parameters.addAll(body.parameters(joined()));
        if (memory != null) parameters.addAll(memory.parameters(afterBody().channels()));
        heads().values().forEach(head -> parameters.addAll(head.parameters(features())));
        return parameters;
    }

    /** About the floats that a thread keeps for each sample, while learning or while acting. */
    public long workspace(boolean learning) {
        return inputs.stream().mapToLong(input -> input.workspace(learning)).sum()
                + joined().floats()
                + body.workspace(joined())
                + (memory == null ? 0 : memory.workspace(afterBody().channels()))
                + heads().values().stream()
                        .mapToLong(head -> head.workspace(features())
                                + head.output(features()).floats())
                        .sum();
    }

    /** The floats that its frozen encoders cache with each sample. */
    public int cachedFeatures() {
        return inputs.stream().mapToInt(InputSpec::cachedFeatures).sum();
    }
}
