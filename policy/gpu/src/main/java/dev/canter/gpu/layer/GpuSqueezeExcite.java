package dev.canter.gpu.layer;

import dev.canter.gpu.runtime.Commands;
import dev.canter.gpu.runtime.DeviceBuffer;
import dev.canter.gpu.runtime.Grid;
import dev.canter.policy.layer.Shape;
import dev.canter.policy.vision.SqueezeExcite;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link SqueezeExcite} block on a device. */
final class GpuSqueezeExcite implements GpuLayer {
    private final LayerInput input;
    private final DeviceBuffer means;
    private final GpuLayer gate;
    private final DeviceBuffer gateGradient;
    private final DeviceBuffer output;

    GpuSqueezeExcite(SqueezeExcite spec, LayerInput input, GpuContext context) {
        this.input = input;
        Shape vector = Shape.vector(input.shape().channels());
        means = context.batchOf(vector);
        gate = GpuLayers.create(
                spec.gate(input.shape()), new LayerInput(means, vector, input.needsGradient()), context);
        gateGradient = context.gradientOf(vector);
        output = context.batchOf(input.shape());
    }

    @Override
    public DeviceBuffer output() {
        return output;
    }

    @Override
    public void forward(Commands commands, int samples) {
        sumChannels(commands, samples, null, means);
        gate.forward(commands, samples);
        applyGates(commands, samples, input.values(), null, output);
    }

    @Override
    public DeviceBuffer backward(Commands commands, int samples, DeviceBuffer gradient) {
        sumChannels(commands, samples, gradient, gateGradient);
        DeviceBuffer meanGradient = gate.backward(commands, samples, gateGradient);
        if (input.needsGradient()) applyGates(commands, samples, gradient, meanGradient, gradient);
        return gradient;
    }

    /** Sums the input times {@code factors} over each channel, or without them takes its means. */
    private void sumChannels(Commands commands, int samples, @Nullable DeviceBuffer factors, DeviceBuffer sums) {
        Shape shape = input.shape();
        commands.launch(
                "channel_sums",
                new Grid(samples, Math.ceilDiv(shape.channels(), Launches.LANES), 1),
                List.of(shape.positions(), shape.channels(), input.values(), optional(factors), sums));
    }

    private void applyGates(
            Commands commands, int samples, DeviceBuffer from, @Nullable DeviceBuffer meanGradient, DeviceBuffer to) {
        Shape shape = input.shape();
        int count = Launches.values(samples, shape);
        commands.launch(
                "gate_channels",
                Grid.of(count),
                List.of(count, shape.positions(), shape.channels(), from, gate.output(), optional(meanGradient), to));
    }

    /** A flag and a buffer, which the kernel does not read if the flag is false. */
    private List<Object> optional(@Nullable DeviceBuffer buffer) {
        return List.of(buffer != null, buffer != null ? buffer : means);
    }
}
