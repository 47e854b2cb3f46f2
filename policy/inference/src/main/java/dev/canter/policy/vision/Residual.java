package dev.canter.policy.vision;

import dev.canter.common.BadInputException;
import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.ParameterSpec;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.layer.Shape;
import java.util.List;
import java.util.stream.Stream;

/**
 * The ReLU of the sum of two paths from one input.
 *
 * @param shortcut an empty {@link Sequential} where the branch keeps the shape
 */
public record Residual(String name, LayerSpec branch, LayerSpec shortcut) implements LayerSpec {
    @Override
    public Shape output(Shape input) {
        Shape fromBranch = branch.output(input);
        Shape fromShortcut = shortcut.output(input);
        if (!fromBranch.equals(fromShortcut)) {
            throw new BadInputException("layer " + name + " adds a branch of " + fromBranch + " to a shortcut of "
                    + fromShortcut + "; give the shortcut a convolution that makes the same shape");
        }
        return fromBranch;
    }

    @Override
    public List<ParameterSpec> parameters(Shape input) {
        return Stream.concat(branch.parameters(input).stream(), shortcut.parameters(input).stream())
                .toList();
    }

    @Override
    public long workspace(Shape input) {
        return branch.workspace(input)
                + shortcut.workspace(input)
                + 2 * output(input).floats();
    }

    @Override
    public Layer create(LayerContext context) {
        return new ResidualLayer(this, context);
    }
}
