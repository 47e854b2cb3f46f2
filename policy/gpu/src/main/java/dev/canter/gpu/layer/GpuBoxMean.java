package dev.canter.gpu.layer;

import dev.canter.gpu.runtime.Commands;
import dev.canter.gpu.runtime.DeviceBuffer;
import dev.canter.gpu.runtime.Grid;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.Shape;
import dev.canter.policy.vision.AveragePool;
import dev.canter.policy.vision.Crop;
import dev.canter.policy.vision.Resize;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An {@link AveragePool}, a {@link Resize} or a {@link Crop} on a device. They differ only in the boxes they average.
 */
final class GpuBoxMean implements GpuLayer {
    private final LayerInput input;
    private final Shape shape;
    private final List<Object> boxes;
    private final DeviceBuffer output;
    private final DeviceBuffer inputGradient;

    GpuBoxMean(LayerSpec spec, LayerInput input, GpuContext context) {
        this.input = input;
        Shape image = input.shape();
        shape = spec.output(image);
        boxes = List.of(
                List.of(image.height(), image.width(), image.channels(), shape.height(), shape.width()),
                context.workspace().constant(ranges(spec, image.height(), shape.height())),
                context.workspace().constant(ranges(spec, image.width(), shape.width())));
        output = context.batchOf(shape);
        inputGradient = context.gradientOf(input);
    }

    /** For each of {@code count} outputs along a side, the first input pixel of its box and the one after its last. */
    private static int[] ranges(LayerSpec spec, int side, int count) {
        return IntStream.range(0, count)
                .flatMap(i -> switch (spec) {
                    case AveragePool pool -> IntStream.of(i * pool.stride(), i * pool.stride() + pool.kernel());
                    case Crop _ -> IntStream.of(side / 2 - count / 2 + i, side / 2 - count / 2 + i + 1);
                    default ->
                        IntStream.of((int) ((long) i * side / count), (int) Math.ceilDiv((i + 1L) * side, count));
                })
                .toArray();
    }

    @Override
    public DeviceBuffer output() {
        return output;
    }

    @Override
    public void forward(Commands commands, int samples) {
        commands.launch("box_mean", Grid.of(Launches.values(samples, shape)), samples, boxes, input.values(), output);
    }

    @Override
    public DeviceBuffer backward(Commands commands, int samples, DeviceBuffer gradient) {
        if (!input.needsGradient()) return inputGradient;
        Grid grid = Grid.of(Launches.values(samples, input.shape()));
        commands.launch("box_mean_backward", grid, samples, boxes, gradient, inputGradient);
        return inputGradient;
    }
}
