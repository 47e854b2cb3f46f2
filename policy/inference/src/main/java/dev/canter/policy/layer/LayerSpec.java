package dev.canter.policy.layer;

import dev.canter.common.BadInputException;
import java.util.List;

/**
 * A layer as data. An implementation is a public record of plain values, which checkpoints store as JSON; a type of
 * your own is registered with a {@link LayerType}.
 */
public interface LayerSpec {
    /**
     * The shape that it makes of this input.
     *
     * @throws BadInputException if the layer cannot take this input
     */
    Shape output(Shape input);

    default List<ParameterSpec> parameters(Shape input) {
        return List.of();
    }

    /** The floats that the layer keeps for each sample while learning, for the memory check. */
    default long workspace(Shape input) {
        return input.floats() + output(input).floats();
    }

    /** Builds the layer for one thread. */
    Layer create(LayerContext context);
}
