package dev.canter.policy.kernel;

import static dev.canter.policy.config.Activation.NONE;
import static dev.canter.policy.config.Activation.RELU;

import com.sun.management.ThreadMXBean;
import dev.canter.policy.Numerics;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.Parameters;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.layer.Shape;
import dev.canter.policy.vision.AveragePool;
import dev.canter.policy.vision.Conv;
import dev.canter.policy.vision.Flatten;
import dev.canter.policy.vision.GroupNorm;
import dev.canter.policy.vision.MaxPool;
import dev.canter.policy.vision.Residual;
import dev.canter.policy.vision.SqueezeExcite;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Random;

/** Runs every kind of image layer in a JVM of its own until it allocates nothing, and prints properties. */
final class ImageProbe {
    private static final int SAMPLES = 4;

    private ImageProbe() {}

    public static void main(String[] arguments) {
        var input = new Shape(24, 20, 3);
        Sequential branch = Sequential.of(new Conv("b", 32, 3, 1, 1, 4, true, NONE), new SqueezeExcite("c", 2));
        Sequential network = Sequential.of(
                new AveragePool(2, 1),
                new Conv("a", 32, 3, 1, 1, 1, true, NONE),
                new GroupNorm("norm", 4, RELU),
                new MaxPool(3, 2, 1),
                new Residual("block", branch, Sequential.of()),
                new Flatten());
        var parameters = new Parameters(network.parameters(input));
        parameters.initialize(1);
        var gradients = new Gradients(parameters);
        Layer layer = network.create(new LayerContext(input, SAMPLES, parameters, Kernels.best(), true, false));
        Matrix images = Matrix.allocatePacked(SAMPLES * input.positions(), input.channels());
        images.copyColumns(0, Numerics.matrix(images.rows(), input.channels(), new Random(1)), 0, input.channels());
        Matrix gradient = network.output(input).allocate(SAMPLES);
        var thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long allocated = Long.MAX_VALUE;
        for (int round = 0; round < Integer.parseInt(arguments[0]) && allocated > 0; round++) {
            long before = thread.getCurrentThreadAllocatedBytes();
            Arrays.fill(gradients.values(), 0);
            gradient.copyColumns(0, layer.forward(images), 0, gradient.columns());
            layer.backward(gradient, gradients);
            allocated = thread.getCurrentThreadAllocatedBytes() - before;
            if (round == 0) System.out.println("cold=" + Arrays.hashCode(gradients.values()));
        }
        System.out.println("allocated=" + allocated);
        System.out.println("warm=" + Arrays.hashCode(gradients.values()));
    }
}
