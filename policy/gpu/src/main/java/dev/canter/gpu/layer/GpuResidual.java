package dev.canter.gpu.layer;

import dev.canter.gpu.runtime.Commands;
import dev.canter.gpu.runtime.DeviceBuffer;
import dev.canter.gpu.runtime.Grid;
import dev.canter.policy.config.Activation;
import dev.canter.policy.layer.Shape;
import dev.canter.policy.vision.Residual;

/** A {@link Residual} block on a device. */
final class GpuResidual implements GpuLayer {
    private final LayerInput input;
    private final Shape shape;
    private final GpuLayer branch;
    private final GpuLayer shortcut;
    private final DeviceBuffer output;
    private final DeviceBuffer branchGradient;

    GpuResidual(Residual spec, LayerInput input, GpuContext context) {
        this.input = input;
        shape = spec.output(input.shape());
        branch = GpuLayers.create(spec.branch(), input, context);
        shortcut = GpuLayers.create(spec.shortcut(), input, context);
        output = context.batchOf(shape);
        branchGradient = context.gradientOf(shape);
    }

    @Override
    public DeviceBuffer output() {
        return output;
    }

    @Override
    public void forward(Commands commands, int samples) {
        branch.forward(commands, samples);
        shortcut.forward(commands, samples);
        int count = Launches.values(samples, shape);
        commands.launch(
                "add",
                Grid.of(count),
                count,
                branch.output(),
                shortcut.output(),
                Launches.code(Activation.RELU),
                output);
    }

    @Override
    public DeviceBuffer backward(Commands commands, int samples, DeviceBuffer gradient) {
        int count = Launches.values(samples, shape);
        commands.launch("residual_backward", Grid.of(count), count, output, gradient, branchGradient);
        DeviceBuffer fromBranch = branch.backward(commands, samples, branchGradient);
        DeviceBuffer sum = shortcut.backward(commands, samples, gradient);
        if (input.needsGradient()) Launches.addTo(commands, Launches.values(samples, input.shape()), fromBranch, sum);
        return sum;
    }
}
