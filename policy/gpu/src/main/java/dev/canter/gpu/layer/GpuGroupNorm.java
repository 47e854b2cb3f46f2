package dev.canter.gpu.layer;

import dev.canter.gpu.runtime.Commands;
import dev.canter.gpu.runtime.DeviceBuffer;
import dev.canter.gpu.runtime.Grid;
import dev.canter.policy.layer.Shape;
import dev.canter.policy.vision.GroupNorm;
import java.util.List;

/** A {@link GroupNorm} on a device: one launch forward and one backward, its activation included. */
final class GpuGroupNorm implements GpuLayer {
    /** A thread group reads at least this many adjacent channels, which is the 32 bytes that a GPU fetches at once. */
    private static final int MIN_SPAN = 8;

    private final LayerInput input;
    private final DeviceBuffer weights;
    private final int activation;
    private final int scalesAt;
    private final int shiftsAt;
    private final List<Integer> sizes;
    private final int spans;
    private final DeviceBuffer moments;
    private final DeviceBuffer output;
    private final GradientSums.Destination scaleGradient;
    private final GradientSums.Destination shiftGradient;

    GpuGroupNorm(GroupNorm spec, LayerInput input, GpuContext context) {
        this.input = input;
        weights = context.weights();
        activation = Launches.code(spec.activation());
        scalesAt = context.layout().of(spec.name() + ".weight").offset();
        shiftsAt = context.layout().of(spec.name() + ".bias").offset();
        int channels = input.shape().channels();
        int groupChannels = channels / spec.groups();
        int span = Math.min(channels, Math.ceilDiv(MIN_SPAN, groupChannels) * groupChannels);
        sizes = List.of(input.shape().positions(), channels, groupChannels, span);
        spans = Math.ceilDiv(channels, span);
        moments = context.batchOf(Shape.vector(2 * spec.groups()));
        output = context.batchOf(input.shape());
        scaleGradient = context.reserveGradient(scalesAt, channels, GradientSums.PER_SAMPLE);
        shiftGradient = context.reserveGradient(shiftsAt, channels, GradientSums.PER_SAMPLE);
    }

    @Override
    public DeviceBuffer output() {
        return output;
    }

    @Override
    public void forward(Commands commands, int samples) {
        commands.launch(
                "group_norm",
                new Grid(samples, spans, 1),
                List.of(sizes, input.values(), weights, scalesAt, shiftsAt, activation, moments, output));
    }

    @Override
    public DeviceBuffer backward(Commands commands, int samples, DeviceBuffer gradient) {
        commands.launch(
                "group_norm_backward",
                new Grid(samples, spans, 1),
                List.of(sizes, input.values(), weights, scalesAt, activation, moments, output, gradient),
                List.of(scaleGradient.buffer(), scaleGradient.offset(), shiftGradient.offset()));
        return gradient;
    }
}
