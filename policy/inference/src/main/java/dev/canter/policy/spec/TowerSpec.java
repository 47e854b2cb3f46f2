package dev.canter.policy.spec;

import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.ParameterSpec;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.layer.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Encoded inputs side by side, a body, perhaps a memory, and one or both heads. Towers share no weights, so they can
 * learn at once.
 */
public record TowerSpec(
        List<InputSpec> inputs,
        Sequential body,
        @Nullable MemorySpec memory,
        @Nullable LayerSpec actionHead,
        @Nullable LayerSpec valueHead) {
    public TowerSpec {
        inputs = List.copyOf(inputs);
    }

    public Shape joined() {
        return Shape.vector(inputs.stream().mapToInt(InputSpec::features).sum());
    }

    /** What the memory reads. */
    public Shape afterBody() {
        return body.output(joined());
    }

    /** What the heads read. */
    public Shape features() {
        return memory == null ? afterBody() : Shape.vector(memory.size());
    }

    public List<ParameterSpec> parameters() {
        List<ParameterSpec> parameters = new ArrayList<>();
        inputs.forEach(input -> parameters.addAll(input.parameters()));
        parameters.addAll(body.parameters(joined()));
        if (memory != null) parameters.addAll(memory.parameters(afterBody().channels()));
        heads().forEach(head -> parameters.addAll(head.parameters(features())));
        return parameters;
    }

    /** About the floats that a thread keeps for each sample, while learning or while acting. */
    public long workspace(boolean learning) {
        return inputs.stream().mapToLong(input -> input.workspace(learning)).sum()
                + joined().floats()
                + body.workspace(joined())
                + (memory == null ? 0 : memory.workspace(afterBody().channels()))
                + heads().mapToLong(head -> head.workspace(features())
                                + head.output(features()).floats())
                        .sum();
    }

    /** The floats that its frozen encoders keep with each sample. */
    public int cachedFeatures() {
        return inputs.stream().mapToInt(InputSpec::cachedFeatures).sum();
    }

    private Stream<LayerSpec> heads() {
        return Stream.concat(Stream.ofNullable(actionHead), Stream.ofNullable(valueHead));
    }
}
