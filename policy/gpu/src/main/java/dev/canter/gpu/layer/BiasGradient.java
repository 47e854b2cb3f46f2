package dev.canter.gpu.layer;

import dev.canter.gpu.runtime.Commands;
import dev.canter.gpu.runtime.DeviceBuffer;
import dev.canter.gpu.runtime.Grid;
import dev.canter.policy.config.Activation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes a gradient back through an activation, and sums it over its rows into the gradient of a vector parameter. */
public final class BiasGradient {
    private static final int MIN_ROWS_PER_PART = 128;

    /** About this many thread groups keep a large GPU busy. */
    static final int ENOUGH_GROUPS = 512;

    private final int columns;
    private final Activation activation;
    private final boolean needed;
    private final GradientSums.Destination sums;

    /** With a null {@code bias}, only the activation is left. */
    public BiasGradient(
            GpuContext context,
            long maxRows,
            int columns,
            WeightLayout.@Nullable Placement bias,
            Activation activation) {
        this.columns = columns;
        this.activation = activation;
        needed = bias != null || activation != Activation.NONE;
        int parts = Math.clamp(maxRows / MIN_ROWS_PER_PART, 1, Math.ceilDiv(ENOUGH_GROUPS, groupsAcross()));
        sums = bias == null
                ? new GradientSums.Destination(context.weights(), -1, parts)
                : context.reserveGradient(bias.offset(), columns, parts);
    }

    private int groupsAcross() {
        return Math.ceilDiv(columns, Launches.LANES);
    }

    /** {@code output} holds the activated values, and is not read without an activation. */
    public void compute(Commands commands, int rows, DeviceBuffer output, DeviceBuffer gradient) {
        if (!needed) return;
        commands.launch(
                "activation_backward",
                new Grid(groupsAcross(), sums.parts(), 1),
                List.of(rows, columns, Launches.code(activation)),
                List.of(output, gradient, sums.buffer(), sums.offset()));
    }
}
