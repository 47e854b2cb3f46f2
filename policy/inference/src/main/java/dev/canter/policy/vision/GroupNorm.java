package dev.canter.policy.vision;

import dev.canter.policy.config.Activation;
import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.ParameterSpec;
import dev.canter.policy.layer.Shape;
import java.util.List;

/**
 * Standardises each group of channels over one sample, scales and shifts each channel, and applies an activation. No
 * sample depends on another, so acting and learning agree.
 */
public record GroupNorm(String name, int groups, Activation activation) implements LayerSpec {
    /** Added to the variance. */
    public static final float EPSILON = 1e-5f;

    public GroupNorm {
        SizeChecks.requireAtLeast("layer " + name, "groups", groups, 1);
    }

    @Override
    public Shape output(Shape input) {
        SizeChecks.requireGroups("layer " + name, input, groups);
        return input;
    }

    @Override
    public List<ParameterSpec> parameters(Shape input) {
        return List.of(
                ParameterSpec.vector(name + ".weight", input.channels(), 1),
                ParameterSpec.vector(name + ".bias", input.channels(), 0));
    }

    @Override
    public long workspace(Shape input) {
        return input.floats() + 2L * groups;
    }

    @Override
    public Layer create(LayerContext context) {
        return new GroupNormLayer(this, context);
    }
}
