package dev.canter.policy.kernel;

import dev.canter.policy.config.Activation;

/**
 * Vector code is a hundred times slower until the optimising compiler has been over it. This runs the kernels of a
 * small network just often enough to queue them, so that another core can compile them while a run is being set up.
 */
final class WarmUp {
    private static final int WIDTH = 64;
    private static final int ROWS = 8;
    private static final int TURNS = 120;

    private WarmUp() {}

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
        for (int turn = 0; turn < TURNS; turn++) {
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
                kernels.adam(step, 0, size);
            }
        }
    }
}
