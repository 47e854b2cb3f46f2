package dev.canter.policy.kernel;

import dev.canter.policy.config.Activation;
import dev.canter.policy.kernel.internal.AdamStep;

/**
 * Implements {@link Kernels#warmUp}. Vector code is a hundred times slower until the optimising compiler has compiled
 * it. This calls the kernels of a small network just often enough to queue them for that, so that another core compiles
 * them while a run is being set up.
 */
final class KernelWarmUp {
    private static final int WIDTH = 64;
    private static final int ROWS = 8;
    private static final int REPEATS = 120;

    private KernelWarmUp() {}

    static void run() {
        Kernels kernels = Kernels.best();
        Matrix inputs = Matrix.allocate(ROWS, WIDTH);
        Matrix outputs = Matrix.allocate(ROWS, WIDTH);
        Matrix weights = Matrix.allocate(WIDTH, WIDTH);
        Matrix row = Matrix.allocate(1, WIDTH);
        Matrix column = Matrix.allocate(ROWS, 1);
        int size = ROWS * WIDTH;
        var step = new AdamStep(new float[size], new float[size], new float[size], new float[size]);
        step.prepare(1, 1e-3, 1e-5, 1);
        for (int repeat = 0; repeat < REPEATS; repeat++) {
            kernels.multiply(inputs, weights, outputs, outputs);
            kernels.addTransposedProduct(inputs, outputs, weights);
            for (int i = 0; i < 6; i++) {
                kernels.activate(Activation.TANH, outputs);
                kernels.backpropagate(Activation.TANH, outputs, inputs);
                kernels.multiplyNarrow(inputs, row, column, column);
                kernels.addTransposedProduct(column, inputs, row);
                kernels.addRows(inputs, row);
                kernels.drain(inputs.data(), outputs.data(), inputs.start(), inputs.end());
                kernels.sumOfSquares(inputs.data(), inputs.start(), inputs.end());
                step.apply(0, size);
            }
        }
    }
}
