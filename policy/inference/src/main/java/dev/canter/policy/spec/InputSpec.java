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
 * How one observation group, several stacked along their channels, or the previous action enters a network. Bytes are
 * divided by 255 first.
 *
 * @param name names its statistics; inputs of one name share them
 * @param groups in the order of their channels; none stands for the previous action
 * @param shape how the values are seen
 * @param normalizer absent, the values enter as they are
 * @param frozen comes first and does not learn; what it makes of an observation is kept, so it runs once for each
 * @param encoder comes next, and ends in a vector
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

    /** The least variance of an image that runs from 0 to 1, so that a plain sky is not blown up into noise. */
    public static final double MIN_IMAGE_VARIANCE = 0.01;

    /**
     * Standardises each channel by its running mean and variance.
     *
     * @param minVariance a variance counts as at least this
     * @param robust whether outliers stay out of the statistics and are compressed, and a channel that never varied
     *     reads as 0; otherwise all values count, and are clipped
     */
    public record Normalizer(double minVariance, boolean robust) {
        /** Unless it is robust, standardised values are held within this many deviations. */
        public static final float CLIP = 10;

        /** One that clips. */
        public Normalizer(double minVariance) {
            this(minVariance, false);
        }

        /** What a centred value is multiplied by unless it is robust; finite also for a constant channel. */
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

    /** The previous action as {@link StateLayout} holds it. */
    public static InputSpec previousAction(ActionSpace actions, LayerSpec... encoder) {
        return new InputSpec(
                // No group has a dot in its name, so an environment is free to show a previous_action of its own.
                "state.previous_action",
                List.of(),
                Shape.vector(StateLayout.actionWidth(actions)),
                null,
                Sequential.of(),
                Sequential.of(encoder));
    }

    InputSpec clipped() {
        if (normalizer == null) return this;
        double least = shape.positions() > 1 && normalizer.robust() ? MIN_IMAGE_VARIANCE : normalizer.minVariance();
        return new InputSpec(name, groups, shape, new Normalizer(least), frozen, encoder);
    }

    /** What the names of its statistics start with, below those of the policy. */
    public String statistics() {
        return "normalizer." + name;
    }

    public boolean readsPreviousAction() {
        return groups.isEmpty();
    }

    /** What the encoder takes. */
    public Shape afterFrozen() {
        return frozen.output(shape);
    }

    public int features() {
        return encoder.output(afterFrozen()).channels();
    }

    /** The floats that are kept with each sample, which is none without a frozen part. */
    public int cachedFeatures() {
        return frozen.layers().isEmpty() ? 0 : afterFrozen().channels();
    }

    public List<ParameterSpec> parameters() {
        return Stream.concat(frozen.parameters(shape).stream(), encoder.parameters(afterFrozen()).stream())
                .toList();
    }

    /** The floats that a thread keeps for each sample; learning starts from what the frozen part made. */
    long workspace(boolean learning) {
        long cached = afterFrozen().floats() + encoder.workspace(afterFrozen());
        if (!frozen.layers().isEmpty() && learning) return cached;
        long read = (long) shape.positions() * shape.channels();
        return frozen.layers().isEmpty() ? read + encoder.workspace(shape) : read + frozen.workspace(shape) + cached;
    }
}
