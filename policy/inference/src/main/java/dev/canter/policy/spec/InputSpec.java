package dev.canter.policy.spec;

import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.Group;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.ParameterSpec;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.layer.Shape;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One input of a network, and the layers that encode it. It is one observation group, several groups stacked along
 * their channels, or the previous action. Bytes are divided by 255 as they are read.
 *
 * @param name the name of its statistics in a checkpoint; inputs with the same name share them
 * @param groups the observation groups, in the order of their channels; empty for the previous action
 * @param shape the shape in which the first layer sees the values
 * @param normalizer null if the values enter unchanged
 * @param frozen layers that run first and do not learn. Their output is cached, so they run once for each observation.
 * @param encoder layers that run next, and must end in a vector
 */
public record InputSpec(
        String name,
        List<String> groups,
        Shape shape,
        @Nullable Normalizer normalizer,
        Sequential frozen,
        Sequential encoder) {
    /** What a byte is multiplied by. */
    public static final float BYTE_SCALE = 1f / 255;

    /**
     * The minimum variance for an image with values from 0 to 1, so that the noise of a flat image is not amplified.
     */
    public static final double MIN_IMAGE_VARIANCE = 0.01;

    /**
     * Standardises each channel by its running mean and variance.
     *
     * @param minVariance a variance counts as at least this
     * @param robust whether outliers stay out of the statistics and are compressed, and a channel that never varied
     *     reads as 0; otherwise all values count, and are clipped
     */
    public record Normalizer(double minVariance, boolean robust) {
        /** A normaliser that is not robust clips its results at this many standard deviations. */
        public static final float CLIP = 10;

        /** A normaliser that clips. */
        public Normalizer(double minVariance) {
            this(minVariance, false);
        }

        /** What a clipping normaliser multiplies a centred value by. It is finite even for a constant channel. */
        public float scale(double variance) {
            return (float) (1 / Math.sqrt(Math.max(variance + 1e-8, minVariance)));
        }
    }

    public InputSpec {
        groups = List.copyOf(groups);
    }

    /** One group as a vector, with nothing frozen. */
    public static InputSpec vector(Group group, boolean normalized, LayerSpec... encoder) {
        return new InputSpec(
                group.name(),
                List.of(group.name()),
                Shape.vector(group.width()),
                normalized ? new Normalizer(0, true) : null,
                Sequential.of(),
                Sequential.of(encoder));
    }

    /** The previous action, encoded as {@link StateLayout} describes. */
    public static InputSpec previousAction(ActionSpace actions, LayerSpec... encoder) {
        return new InputSpec(
                // Names of groups cannot contain a dot, so this cannot clash with an environment's own group
                // previous_action.
                "state.previous_action",
                List.of(),
                Shape.vector(StateLayout.actionWidth(actions)),
                null,
                Sequential.of(),
                Sequential.of(encoder));
    }

    /** The same input with a normaliser that clips, if it has a normaliser at all. */
    InputSpec clipped() {
        if (normalizer == null) return this;
        double least = shape.positions() > 1 && normalizer.robust() ? MIN_IMAGE_VARIANCE : normalizer.minVariance();
        return new InputSpec(name, groups, shape, new Normalizer(least), frozen, encoder);
    }

    /** The prefix of its statistics' names in a checkpoint, after {@code policy.}. */
    public String statistics() {
        return "normalizer." + name;
    }

    public boolean readsPreviousAction() {
        return groups.isEmpty();
    }

    /** The shape of the frozen layers' output, which is the encoder's input. */
    public Shape afterFrozen() {
        return frozen.output(shape);
    }

    /** The width of the encoder's output. */
    public int features() {
        return encoder.output(afterFrozen()).channels();
    }

    /** The floats that are cached with each sample; 0 without frozen layers. */
    public int cachedFeatures() {
        return frozen.layers().isEmpty() ? 0 : afterFrozen().channels();
    }

    public List<ParameterSpec> parameters() {
        return Stream.concat(frozen.parameters(shape).stream(), encoder.parameters(afterFrozen()).stream())
                .toList();
    }

    /** The floats that a thread keeps for each sample. Learning does not run the frozen layers. */
    long workspace(boolean learning) {
        long cached = afterFrozen().floats() + encoder.workspace(afterFrozen());
        if (!frozen.layers().isEmpty() && learning) return cached;
        long read = (long) shape.positions() * shape.channels();
        return frozen.layers().isEmpty() ? read + encoder.workspace(shape) : read + frozen.workspace(shape) + cached;
    }
}
