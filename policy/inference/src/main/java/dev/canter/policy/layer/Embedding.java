package dev.canter.policy.layer;

import dev.canter.common.BadInputException;
import java.util.List;

/**
 * Looks up each value of a vector in a learned table, and joins the rows.
 *
 * @param ids the rows of the table: an input is a whole number from 0 to one less than this
 * @param width the features of one id
 */
public record Embedding(String name, int ids, int width) implements LayerSpec {
    public Embedding {
        if (ids < 1 || width < 1) {
            throw new BadInputException("layer " + name + " has a table of [" + ids + ", " + width
                    + "]; give it at least one id and one feature");
        }
    }

    @Override
    public Shape output(Shape input) {
        if (input.positions() != 1) {
            throw new BadInputException(
                    "layer " + name + " takes a vector of ids, but its input is " + input + "; flatten it first");
        }
        return Shape.vector(Math.multiplyExact(input.channels(), width));
    }

    @Override
    public List<ParameterSpec> parameters(Shape input) {
        return List.of(new ParameterSpec(
                name + ".weight", List.of(ids, width), ParameterSpec.Layout.AS_IS, Initializer.standardNormal()));
    }

    @Override
    public Layer create(LayerContext context) {
        return new EmbeddingLayer(this, context);
    }
}
