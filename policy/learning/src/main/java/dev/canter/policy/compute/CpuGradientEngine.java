package dev.canter.policy.compute;

import dev.canter.common.ParallelFor;
import dev.canter.policy.Collective;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.Parameter;
import dev.canter.policy.layer.Parameters;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.network.NetworkPolicy;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Computes a minibatch's gradient on all threads. The minibatch is divided into slices, and each pair of a slice and a
 * tower is one task: forward pass, losses and backward pass, one {@link Chunk} at a time. Each slice has its own
 * gradient and loss totals, which are summed in a fixed order, so the bits do not depend on the number of threads.
 */
final class CpuGradientEngine implements GradientEngine {
    private final Parameters parameters;
    private final List<Loss> losses;
    private final ParallelFor pool;
    private final WorkPlan plan;
    private final SequencePacks packs;
    private final WholeMinibatchLosses wholeMinibatchLosses;
    private final AdamOptimizer optimizer;
    private final int towers;

    /** Indexed by thread and then by tower. */
    private final TowerPass[][] passes;

    private final Gradients[] sliceGradients;

    /** Indexed by slice and then by loss. The tasks of one slice write to different losses. */
    private final LossTotals[][] sliceTotals;

    private final LossTotals[] totals;

    // Kept in fields so that a minibatch allocates nothing.
    private final ParallelFor.Task collectOutputs = (task, thread) -> runTask(task, thread, false);
    private final ParallelFor.Task backpropagate = (task, thread) -> runTask(task, thread, true);

    private @Nullable StepRule rule;

    // The current minibatch, which the tasks read.
    private Minibatch batch = new Minibatch(new int[0], new boolean[0]);
    private double scale;
    private int packCount;
    private int slices;

    CpuGradientEngine(
            NetworkPolicy policy, Experience experience, EngineConfig config, ParallelFor pool, Collective ranks) {
        this.pool = pool;
        parameters = policy.parameters();
        losses = config.losses();
        towers = policy.spec().towers().size();
        plan = WorkPlan.of(policy.spec(), config);
        packs = new SequencePacks(plan);
        wholeMinibatchLosses = new WholeMinibatchLosses(policy, experience, config);
        passes = new TowerPass[pool.threads()][];
        Arrays.setAll(
                passes,
                _ -> Stream.of(policy.newTowers(plan.chunkCapacity(), true))
                        .map(tower -> new TowerPass(policy, tower, experience, losses, plan))
                        .toArray(TowerPass[]::new));
        sliceGradients = new Gradients[plan.maxSlices()];
        Arrays.setAll(sliceGradients, _ -> new Gradients(parameters));
        sliceTotals = new LossTotals[plan.maxSlices()][];
        Arrays.setAll(sliceTotals, _ -> newTotals());
        totals = newTotals();
        optimizer = new AdamOptimizer(policy, config.adamEpsilon(), sliceGradients, pool, ranks);
    }

    private LossTotals[] newTotals() {
        return losses.stream().map(LossTotals::new).toArray(LossTotals[]::new);
    }

    @Override
    public void beginUpdate(int[] slots, int count, StepRule rule) {
        this.rule = rule;
    }

    @Override
    public void learnFrom(Minibatch batch, double allSamples) {
        StepRule steps = Objects.requireNonNull(rule);
        double norm = gradient(batch, 1 / allSamples);
        if (Double.isFinite(norm)) {
            steps.accept(batch.size(), allSamples, norm);
            optimizer.step(steps.gradientScale(), steps.learningRate());
        } else {
            steps.reject(optimizer.discard());
        }
    }

    /**
     * Computes the gradient with each sample's loss times {@code scale}, sums it over all ranks, and returns its norm.
     */
    private double gradient(Minibatch batch, double scale) {
        this.batch = batch;
        this.scale = scale;
        if (plan.usesSequences()) packCount = packs.assign(batch);
        slices = plan.usesSequences() ? Math.clamp(packCount, 1, plan.maxSlices()) : plan.slicesFor(batch.size());
        for (LossTotals loss : totals) loss.clear();

        if (!wholeMinibatchLosses.isEmpty() && batch.size() > 0) {
            pool.run(slices * towers, collectOutputs);
            wholeMinibatchLosses.apply(batch, scale, sliceGradients[0], totals);
        }
        pool.run(slices * towers, backpropagate);

        for (int slice = 0; slice < slices; slice++) {
            for (int loss = 0; loss < totals.length; loss++) sliceTotals[slice][loss].drainTo(totals[loss]);
        }
        return optimizer.sumGradients(slices);
    }

    /** Takes one slice through one tower. Without {@code backward}, it only stores the heads' outputs. */
    private void runTask(int task, int thread, boolean backward) {
        int slice = task % slices;
        TowerPass pass = passes[thread][task / slices];
        for (int index = 0; fillChunk(pass.chunk(), slice, index); index++) {
            pass.forward();
            if (backward) {
                pass.applyLosses(scale, sliceGradients[slice]);
                wholeMinibatchLosses.addGradients(pass);
                pass.backward();
            } else {
                wholeMinibatchLosses.storeOutputs(pass);
            }
        }
        pass.drainTotalsTo(sliceTotals[slice]);
    }

    /** Fills {@code chunk} with the slice's chunk of this index, or returns false if the slice has no more. */
    private boolean fillChunk(Chunk chunk, int slice, int index) {
        if (plan.usesSequences()) {
            int pack = slice + index * slices;
            if (pack >= packCount) return false;
            packs.fill(chunk, batch, pack);
        } else {
            int first = sliceStart(slice) + index * plan.chunkSamples();
            int remaining = sliceStart(slice + 1) - first;
            if (remaining <= 0) return false;
            chunk.fill(batch, first, Math.min(plan.chunkSamples(), remaining));
        }
        return true;
    }

    private int sliceStart(int slice) {
        return (int) ((long) batch.size() * slice / slices);
    }

    @Override
    public LossTotals totals(Loss loss) {
        return totals[losses.indexOf(loss)];
    }

    @Override
    public void readVector(String parameter, float[] into) {
        Matrix vector = parameters.get(parameter).values();
        for (int i = 0; i < vector.columns(); i++) into[i] = vector.get(0, i);
    }

    @Override
    public void writeVector(String parameter, float[] values) {
        Parameter vector = parameters.get(parameter);
        vector.write(values, parameters.values());
        vector.refresh();
    }

    @Override
    public void save(Checkpoint checkpoint) {
        optimizer.save(checkpoint);
    }

    @Override
    public void load(Checkpoint checkpoint) {
        optimizer.load(checkpoint);
    }
}
