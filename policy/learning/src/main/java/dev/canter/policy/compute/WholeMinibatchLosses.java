package dev.canter.policy.compute;

import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.Shape;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.network.NetworkPolicy;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.TowerSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Applies the losses that cannot work in chunks, and is their {@link LossBatch}. A first forward pass stores the
 * outputs of their heads for the whole minibatch. The losses then run on one thread, and each chunk's backward pass
 * adds its rows of their gradients. Running the network twice spares keeping every layer's activations for the whole
 * minibatch.
 */
final class WholeMinibatchLosses extends LossBatch {
    private record HeadBuffers(Matrix outputs, Matrix gradient) {}

    private final List<Loss> losses;

    /** The indices of the losses that are applied here. */
    private final int[] ownLosses;

    private final Map<String, HeadBuffers> buffers = new HashMap<>();
    private final String[] heads;
    private Minibatch batch = new Minibatch(new int[0], new boolean[0]);

    WholeMinibatchLosses(NetworkPolicy policy, Experience experience, EngineConfig config) {
        super(policy, experience);
        losses = config.losses();
        ownLosses = IntStream.range(0, losses.size())
                .filter(loss -> isAppliedHere(losses.get(loss), policy.spec()))
                .toArray();
        int rows = config.maxSamples();
        headShapes(policy.spec(), losses)
                .forEach((head, shape) ->
                        buffers.put(head, new HeadBuffers(shape.allocate(rows), shape.allocate(rows))));
        heads = buffers.keySet().toArray(String[]::new);
    }

    /** Whether a tower with these heads can apply the loss to each chunk by itself. */
    static boolean worksInChunks(Loss loss, Set<String> towerHeads) {
        return !loss.needsWholeMinibatch() && towerHeads.containsAll(loss.heads());
    }

    private static boolean isAppliedHere(Loss loss, NetworkSpec network) {
        return network.towers().stream()
                .noneMatch(tower -> worksInChunks(loss, tower.heads().keySet()));
    }

    /** The output shape of each head whose outputs must be stored. */
    private static Map<String, Shape> headShapes(NetworkSpec network, List<Loss> losses) {
        Map<String, Shape> shapes = new HashMap<>();
        for (TowerSpec tower : network.towers()) {
            tower.heads().forEach((name, head) -> shapes.put(name, head.output(tower.features())));
        }
        shapes.keySet()
                .retainAll(losses.stream()
                        .filter(loss -> isAppliedHere(loss, network))
                        .flatMap(loss -> loss.heads().stream())
                        .toList());
        return shapes;
    }

    /** The floats in the buffers of an instance. */
    static double floats(NetworkSpec network, EngineConfig config) {
        return headShapes(network, config.losses()).values().stream()
                .mapToDouble(shape -> 2.0 * config.maxSamples() * shape.floats())
                .sum();
    }

    boolean isEmpty() {
        return ownLosses.length == 0;
    }

    /** Stores the outputs of a chunk's forward pass. Threads may store different chunks at once. */
    void storeOutputs(TowerPass pass) {
        for (String head : heads) {
            if (!pass.hasHead(head)) continue;
            Matrix from = pass.outputs(head);
            Matrix to = outputs(head);
            for (int row = 0; row < pass.size(); row++) {
                int sample = pass.chunk().samples[row];
                System.arraycopy(from.data(), from.index(row, 0), to.data(), to.index(sample, 0), from.columns());
            }
        }
    }

    /** Applies the losses to the stored outputs. {@code totals} is indexed by loss. */
    void apply(Minibatch batch, double scale, Gradients gradients, LossTotals[] totals) {
        this.batch = batch;
        begin(scale, gradients);
        for (String head : heads) {
            outputs(head).resize(batch.size());
            zero(gradient(head).resize(batch.size()));
        }
        for (int loss : ownLosses) losses.get(loss).apply(this, totals[loss]);
    }

    /** Adds a chunk's rows of the gradients that {@link #apply} found to the heads of its tower. */
    void addGradients(TowerPass pass) {
        for (String head : heads) {
            if (!pass.hasHead(head)) continue;
            Matrix from = gradient(head);
            Matrix to = pass.gradient(head);
            for (int row = 0; row < pass.size(); row++) {
                int sample = pass.chunk().samples[row];
                for (int i = 0; i < from.columns(); i++) to.set(row, i, to.get(row, i) + from.get(sample, i));
            }
        }
    }

    @Override
    public int size() {
        return batch.size();
    }

    @Override
    public int slot(int row) {
        return batch.slot(row);
    }

    @Override
    public boolean continuesSequence(int row) {
        return batch.continuesSequence(row);
    }

    @Override
    public Matrix outputs(String head) {
        return find(buffers, head).outputs();
    }

    @Override
    public Matrix gradient(String head) {
        return find(buffers, head).gradient();
    }
}
