package dev.canter.policy.ppo;

import dev.canter.common.ParallelFor;
import dev.canter.policy.Collective;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.config.PpoConfig;
import dev.canter.policy.kernel.AdamStep;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.Parameters;
import dev.canter.policy.network.NetworkPolicy;
import dev.canter.policy.spec.GaussianSpec;
import java.util.Arrays;
import java.util.Optional;

/** Adam, over fixed blocks of the weights on all threads. */
final class Optimizer implements Resumable {
    private static final int BLOCK = 1024;
    private static final String MEAN = "optimizer.mean.";
    private static final String SQUARE = "optimizer.square.";
    private static final String STEPS = "optimizer.steps";

    private final PpoConfig config;
    private final Kernels kernels;
    private final Parameters parameters;
    private final GaussianSpec gaussian;
    private final Matrix spreads;
    private final ParallelFor pool;
    private final Collective ranks;
    private final Gradients[] slices;
    private final float[] gradient;
    private final float[] mean;
    private final float[] square;
    private final double[] blockSquares;
    private final AdamStep step;
    private final ParallelFor.Task sumBlock = this::sumBlock;
    private final ParallelFor.Task stepBlock = this::stepBlock;
    private final ParallelFor.Task refresh = this::refresh;
    private int slicesToSum;
    private long steps;

    /** The first of {@code slices} receives the sum of all. */
    Optimizer(NetworkPolicy policy, PpoConfig config, Gradients[] slices, ParallelFor pool, Collective ranks) {
        this.config = config;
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
        mean = new float[gradient.length];
        square = new float[gradient.length];
        blockSquares = new double[Math.ceilDiv(gradient.length - Matrix.LEAD, BLOCK)];
        step = new AdamStep(parameters.values(), gradient, mean, square);
    }

    /** Sums the gradients of the first {@code count} slices on all ranks, and returns the norm. */
    double gather(int count) {
        slicesToSum = count;
        pool.run(blockSquares.length, sumBlock);
        if (ranks.size() > 1) {
            ranks.sum(gradient);
            slicesToSum = 1;
            pool.run(blockSquares.length, sumBlock);
        }
        double squares = 0;
        for (double block : blockSquares) squares += block;
        return Math.sqrt(squares);
    }

    /** Steps along the gathered gradient times {@code scale}, and clears it. */
    void step(double scale, double learningRate) {
        step.prepare(++steps, learningRate, config.eps(), scale);
        pool.run(blockSquares.length, stepBlock);
        holdSpreads();
        pool.run(parameters.all().size(), refresh);
    }

    /** Beyond its bounds a spread has no gradient, so one that stepped over them would never come back. */
    private void holdSpreads() {
        for (int i = 0; i < spreads.columns(); i++) {
            spreads.set(0, i, Math.clamp(spreads.get(0, i), gaussian.minSpread(), gaussian.maxSpread()));
        }
    }

    /** Clears the gathered gradient without using it. */
    void discard() {
        Arrays.fill(gradient, 0);
    }

    /** The first parameter whose gathered gradient has no finite norm. */
    Optional<String> firstBadParameter() {
        return parameters.all().stream()
                .filter(parameter -> {
                    Matrix part = slices[0].of(parameter);
                    return !Double.isFinite(kernels.sumOfSquares(gradient, part.start(), part.end()));
                })
                .map(parameter -> parameter.spec().name())
                .findFirst();
    }

    private void sumBlock(int block, int worker) {
        for (int slice = 1; slice < slicesToSum; slice++) {
            kernels.drain(slices[slice].values(), gradient, start(block), end(block));
        }
        blockSquares[block] = kernels.sumOfSquares(gradient, start(block), end(block));
    }

    private void stepBlock(int block, int worker) {
        kernels.adam(step, start(block), end(block));
    }

    private void refresh(int parameter, int worker) {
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
        parameters.save(mean, MEAN, checkpoint);
        parameters.save(square, SQUARE, checkpoint);
        checkpoint.put(STEPS, Tensor.ofLongs(steps));
    }

    @Override
    public void load(Checkpoint checkpoint) {
        parameters.load(mean, MEAN, checkpoint);
        parameters.load(square, SQUARE, checkpoint);
        steps = checkpoint.count(STEPS);
    }
}
