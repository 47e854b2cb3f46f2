package dev.canter.gpu.layer;

import dev.canter.gpu.runtime.Commands;
import dev.canter.gpu.runtime.DeviceBuffer;
import dev.canter.gpu.runtime.Grid;
import dev.canter.policy.layer.Angle;
import dev.canter.policy.layer.Shape;

/** An {@link Angle} on a device. */
final class GpuAngle implements GpuLayer {
    private final LayerInput input;
    private final int width;
    private final DeviceBuffer output;
    private final DeviceBuffer inputGradient;

    GpuAngle(LayerInput input, GpuContext context) {
        this.input = input;
        width = input.shape().channels();
        output = context.batchOf(Shape.vector(width + 1));
        inputGradient = context.gradientOf(input);
    }

    @Override
    public DeviceBuffer output() {
        return output;
    }

    @Override
    public void forward(Commands commands, int samples) {
        commands.launch("angle", Grid.of((long) samples * width), samples, width, input.values(), output);
    }

    @Override
    public DeviceBuffer backward(Commands commands, int samples, DeviceBuffer gradient) {
        if (!input.needsGradient()) return inputGradient;
        Grid grid = Grid.of((long) samples * width);
        commands.launch("angle_backward", grid, samples, width, output, gradient, inputGradient);
        return inputGradient;
    }
}
