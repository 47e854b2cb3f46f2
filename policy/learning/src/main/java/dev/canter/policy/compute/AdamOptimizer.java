package dev.canter.policy.compute;

import dev.canter.common.ParallelFor;
import dev.canter.policy.Collective;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.kernel.internal.AdamStep;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.Parameters;
import dev.canter.policy.network.NetworkPolicy;
import dev.canter.policy.spec.GaussianSpec;
import java.util.Arrays;
import java.util.Optional;

/**
 * Sums the gradients of {@link CpuGradientEngine}'s slices and applies Adam. All weights lie in one array, which the
 * threads work through in blocks of a fixed size, so that the norm does not depend on the number of threads.
 */
final class AdamOptimizer implements Resumable {
    private static final int BLOCK = 1024;

    private final double epsilon;
    private final Kernels kernels;
    private final Parameters parameters;
    private final GaussianSpec gaussian;
    private final Matrix spreads;
    private final ParallelFor pool;
    private final Collective ranks;
    private final Gradients[] slices;
    private final float[] gradient;
    private final AdamMoments moments;
    private final double[] blockSquares;
    private final AdamStep step;
    private final ParallelFor.Task sumBlock = this::sumBlock;
    private final ParallelFor.Task stepBlock = this::stepBlock;
    private final ParallelFor.Task refreshTranspose = this::refreshTranspose;
    private int slicesToSum;
    private long steps;

    /** The first of {@code slices} receives the sum of all. */
    AdamOptimizer(NetworkPolicy policy, double epsilon, Gradients[] slices, ParallelFor pool, Collective ranks) {
        this.epsilon = epsilon;
        this.slices = slices;
        this.pool = pool;
        this.ranks = ranks;
        kernels = policy.kernels();
        parameters = policy.parameters();
        gaussian = policy.spec().gaussian();
        spreads = policy.spec().hasFreeSpreads()
                ? parameters.get(gaussian.parameter()).values()
                : Matrix.allocate(1, 0);
        gradient = slices[0].values();
        moments = new AdamMoments(parameters);
        blockSquares = new double[Math.ceilDiv(gradient.length - Matrix.LEAD, BLOCK)];
        step = new AdamStep(parameters.values(), gradient, moments.means(), moments.squares());
    }

    /** Sums the gradients of the first {@code count} slices on all ranks, and returns the norm. */
    double sumGradients(int count) {
        slicesToSum = count;
        pool.run(blockSquares.length, sumBlock);
        if (ranks.size() > 1) {
            ranks.sum(gradient);
            // The second pass adds nothing, and only measures the summed gradient.
            slicesToSum = 1;
            pool.run(blockSquares.length, sumBlock);
        }
        double squares = 0;
        for (double block : blockSquares) squares += block;
        return Math.sqrt(squares);
    }

    /** Takes one step with the summed gradient times {@code scale}, and clears the gradient. */
    void step(double scale, double learningRate) {
        step.prepare(++steps, learningRate, epsilon, scale);
        pool.run(blockSquares.length, stepBlock);
        clampSpreads();
        pool.run(parameters.all().size(), refreshTranspose);
    }

    /**
     * Keeps the parameters that set the actions' deviations within their bounds. Outside them a parameter has no
     * gradient, so it could never return.
     */
    private void clampSpreads() {
        for (int i = 0; i < spreads.columns(); i++) {
            spreads.set(0, i, Math.clamp(spreads.get(0, i), gaussian.minSpread(), gaussian.maxSpread()));
        }
    }

    /** Clears the summed gradient, and returns the first parameter whose part of it had no finite norm. */
    Optional<String> discard() {
        Optional<String> notFinite = parameters.all().stream()
                .filter(parameter -> {
                    Matrix part = slices[0].of(parameter);
                    return !Double.isFinite(kernels.sumOfSquares(gradient, part.start(), part.end()));
                })
                .map(parameter -> parameter.spec().name())
                .findFirst();
        Arrays.fill(gradient, 0);
        return notFinite;
    }

    private void sumBlock(int block, int thread) {
        for (int slice = 1; slice < slicesToSum; slice++) {
            kernels.drain(slices[slice].values(), gradient, start(block), end(block));
        }
        blockSquares[block] = kernels.sumOfSquares(gradient, start(block), end(block));
    }

    private void stepBlock(int block, int thread) {
        step.apply(start(block), end(block));
    }

    private void refreshTranspose(int parameter, int thread) {
        parameters.all().get(parameter).refresh();
    }

    private static int start(int block) {
        return Matrix.LEAD + block * BLOCK;
    }

    private int end(int block) {
        return (int) Math.min(gradient.length, (long) start(block) + BLOCK);
    }

    @Override
    public void save(Checkpoint checkpoint) {
        moments.save(steps, checkpoint);
    }

    @Override
    public void load(Checkpoint checkpoint) {
        steps = moments.load(checkpoint);
    }
}
