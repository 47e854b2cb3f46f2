package dev.canter.policy.layer;

import dev.canter.common.BadInputException;
import java.util.List;

/**
 * A layer as data. An implementation is a public record of plain values, which checkpoints store as JSON; a type of
 * your own is registered with a {@link LayerType}.
 */
public interface LayerSpec {
    /**
     * The shape of the layer's output for an input of this shape.
     *
     * @throws BadInputException if the layer cannot take this input
     */
    Shape output(Shape input);

    /** The tensors that the layer learns. Their names must be unique in the network. */
    default List<ParameterSpec> parameters(Shape input) {
        return List.of();
    }

    /**
     * The floats that the layer keeps for each sample while learning. It is used to estimate memory and to size
     * batches.
     */
    default long workspace(Shape input) {
        return input.floats() + output(input).floats();
    }

    /** Builds the layer for one thread. */
    Layer create(LayerContext context);
}
