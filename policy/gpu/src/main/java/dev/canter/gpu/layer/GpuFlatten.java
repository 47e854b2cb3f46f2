package dev.canter.gpu.layer;

import dev.canter.gpu.runtime.Command.MatrixView;
import dev.canter.gpu.runtime.Commands;
import dev.canter.gpu.runtime.DeviceBuffer;
import dev.canter.policy.vision.Flatten;

/** A {@link Flatten} on a device. It transposes each image, since the vector lists one channel after another. */
final class GpuFlatten implements GpuLayer {
    private final LayerInput input;
    private final int positions;
    private final int channels;
    private final DeviceBuffer output;
    private final DeviceBuffer inputGradient;

    GpuFlatten(LayerInput input, GpuContext context) {
        this.input = input;
        positions = input.shape().positions();
        channels = input.shape().channels();
        output = context.batchOf(input.shape());
        inputGradient = context.gradientOf(input);
    }

    @Override
    public DeviceBuffer output() {
        return output;
    }

    @Override
    public void forward(Commands commands, int samples) {
        transpose(commands, samples, positions, channels, input.values(), output);
    }

    @Override
    public DeviceBuffer backward(Commands commands, int samples, DeviceBuffer gradient) {
        if (input.needsGradient()) transpose(commands, samples, channels, positions, gradient, inputGradient);
        return inputGradient;
    }

    private static void transpose(
            Commands commands, int samples, int rows, int columns, DeviceBuffer from, DeviceBuffer to) {
        Launches.transpose(
                commands, samples, rows, columns, new MatrixView(from, 0, columns), new MatrixView(to, 0, rows));
    }
}
