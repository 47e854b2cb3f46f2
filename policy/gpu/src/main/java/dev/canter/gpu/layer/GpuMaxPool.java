package dev.canter.gpu.layer;

import dev.canter.gpu.runtime.Commands;
import dev.canter.gpu.runtime.DeviceBuffer;
import dev.canter.gpu.runtime.Grid;
import dev.canter.policy.layer.Shape;
import dev.canter.policy.vision.MaxPool;
import java.util.List;

/** A {@link MaxPool} on a device. */
final class GpuMaxPool implements GpuLayer {
    private final LayerInput input;
    private final Shape shape;
    private final List<Integer> sizes;
    private final DeviceBuffer output;
    private final DeviceBuffer takenPixels;
    private final DeviceBuffer inputGradient;

    GpuMaxPool(MaxPool spec, LayerInput input, GpuContext context) {
        this.input = input;
        Shape image = input.shape();
        shape = spec.output(image);
        sizes = List.of(
                image.height(),
                image.width(),
                image.channels(),
                shape.height(),
                shape.width(),
                spec.kernel(),
                spec.stride(),
                spec.padding());
        output = context.batchOf(shape);
        takenPixels = context.batchOf(shape);
        inputGradient = context.gradientOf(input);
    }

    @Override
    public DeviceBuffer output() {
        return output;
    }

    @Override
    public void forward(Commands commands, int samples) {
        Grid grid = Grid.of(Launches.values(samples, shape));
        commands.launch("max_pool", grid, samples, sizes, input.values(), output, takenPixels);
    }

    @Override
    public DeviceBuffer backward(Commands commands, int samples, DeviceBuffer gradient) {
        if (!input.needsGradient()) return inputGradient;
        Grid grid = Grid.of(Launches.values(samples, input.shape()));
        commands.launch("max_pool_backward", grid, samples, sizes, takenPixels, gradient, inputGradient);
        return inputGradient;
    }
}
