package dev.canter.policy.compute;

import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.network.Head;
import dev.canter.policy.network.NetworkPolicy;
import dev.canter.policy.network.Tower;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * One thread's copy of one tower, which takes a {@link Chunk} forward, through the losses and backward. To the losses,
 * it is the {@link LossBatch} of that chunk.
 */
final class TowerPass extends LossBatch {
    private final Tower tower;
    private final Map<String, Head> headsByName;
    private final Head[] heads;
    private final Chunk chunk;
    private final List<Loss> losses;

    /** The indices of the losses that can be applied to a chunk of this tower alone. */
    private final int[] ownLosses;

    /** Indexed by loss. Sums for each sample go here, where no other thread shares their cache lines. */
    private final LossTotals[] totals;

    TowerPass(NetworkPolicy policy, Tower tower, Experience experience, List<Loss> losses, WorkPlan plan) {
        super(policy, experience);
        this.tower = tower;
        this.losses = losses;
        headsByName = tower.heads();
        heads = headsByName.values().toArray(Head[]::new);
        chunk = new Chunk(plan);
        ownLosses = IntStream.range(0, losses.size())
                .filter(loss -> WholeMinibatchLosses.worksInChunks(losses.get(loss), headsByName.keySet()))
                .toArray();
        totals = losses.stream().map(LossTotals::new).toArray(LossTotals[]::new);
    }

    /** The chunk to fill before {@link #forward}. */
    Chunk chunk() {
        return chunk;
    }

    boolean hasHead(String name) {
        return headsByName.containsKey(name);
    }

    void forward() {
        tower.forward(experience().samples(), chunk.slots, 0, chunk.packing);
    }

    /** Sets the heads' gradients to those of this tower's own losses. */
    void applyLosses(double scale, Gradients gradients) {
        begin(scale, gradients);
        for (Head head : heads) zero(head.gradient());
        for (int loss : ownLosses) losses.get(loss).apply(this, totals[loss]);
    }

    /** Backpropagates the heads' gradients into the parameter gradients that {@link #applyLosses} was given. */
    void backward() {
        tower.backward(parameterGradients());
    }

    void drainTotalsTo(LossTotals[] target) {
        for (int loss : ownLosses) totals[loss].drainTo(target[loss]);
    }

    @Override
    public int size() {
        return chunk.size();
    }

    @Override
    public int slot(int row) {
        return chunk.slots[row];
    }

    @Override
    public Matrix outputs(String head) {
        return find(headsByName, head).outputs();
    }

    @Override
    public Matrix gradient(String head) {
        return find(headsByName, head).gradient();
    }
}
