package dev.canter.policy.ppo;

import dev.canter.common.ParallelFor;
import dev.canter.policy.Samples;
import dev.canter.policy.config.PpoConfig;
import dev.canter.policy.distribution.ActionDistribution;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.learning.LossTerm;
import dev.canter.policy.memory.Packing;
import dev.canter.policy.network.Head;
import dev.canter.policy.network.NetworkPolicy;
import dev.canter.policy.network.Tower;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds a minibatch's gradient on all threads. Each slice of the minibatch has a gradient of its own, and these are
 * added in order, so the bits do not depend on the number of threads.
 */
final class Backpropagation {
    /** What one thread works with. */
    private static final class Workspace {
        final Tower[] towers;
        final PpoLoss loss;
        final int[] packedSlots;
        final Packing packing;

        Workspace(NetworkPolicy policy, WorkPlan plan, PpoLoss loss) {
            this.loss = loss;
            towers = policy.newTowers(plan.capacity(), true);
            packedSlots = new int[plan.capacity()];
            packing = new Packing(plan.longestSequence());
        }
    }

    private final ParallelFor pool;
    private final Minibatch batch;
    private final WorkPlan plan;
    private final int towers;
    private final @Nullable SequencePacks sequences;
    private final Workspace[] workspaces;
    private final Gradients[] gradients;
    private final LossTotals[] totals;
    private final ParallelFor.Task learnSlice = this::learnSlice;
    private int packs;
    private int slices;

    Backpropagation(
            NetworkPolicy policy,
            PpoConfig config,
            List<LossTerm> extraTerms,
            WorkPlan plan,
            Minibatch batch,
            ParallelFor pool) {
        this.pool = pool;
        this.batch = batch;
        this.plan = plan;
        towers = policy.spec().towers().size();
        sequences = plan.usesSequences() ? new SequencePacks(batch, plan.maxSamples(), plan.chunk()) : null;
        workspaces = new Workspace[pool.threads()];
        Arrays.setAll(
                workspaces,
                _ -> new Workspace(
                        policy,
                        plan,
                        new PpoLoss(config, new ActionDistribution(policy.spec(), policy.parameters()), extraTerms)));
        gradients = new Gradients[plan.slices()];
        Arrays.setAll(gradients, _ -> new Gradients(policy.parameters()));
        totals = new LossTotals[gradients.length * towers];
        Arrays.setAll(totals, _ -> new LossTotals(extraTerms.size()));
    }

    /** The gradient of each slice. */
    Gradients[] gradients() {
        return gradients;
    }

    /**
     * Adds the minibatch's gradient to the slices' gradients and its losses to {@code into}; returns the slices used.
     */
    int run(LossTotals into) {
        if (sequences != null) packs = sequences.deal();
        slices = sequences != null ? Math.clamp(packs, 1, plan.slices()) : plan.slicesFor(batch.to - batch.from);
        pool.run(slices * towers, learnSlice);
        for (int task = 0; task < slices * towers; task++) into.drain(totals[task]);
        return slices;
    }

    private void learnSlice(int task, int worker) {
        int slice = task % slices;
        Workspace workspace = workspaces[worker];
        Tower tower = workspace.towers[task / slices];
        Samples samples = batch.experience.samples();
        if (sequences != null) {
            for (int pack = slice; pack < packs; pack += slices) {
                sequences.layOut(pack, workspace.packedSlots, workspace.packing);
                tower.forward(samples, workspace.packedSlots, 0, workspace.packing);
                learn(tower, workspace.loss, workspace.packedSlots, 0, gradients[slice]);
            }
        } else {
            for (int from = boundary(slice), end = boundary(slice + 1); from < end; from += plan.chunk()) {
                tower.forward(samples, batch.slots, from, Math.min(plan.chunk(), end - from));
                learn(tower, workspace.loss, batch.slots, from, gradients[slice]);
            }
        }
        totals[task].drain(workspace.loss.totals());
    }

    private void learn(Tower tower, PpoLoss loss, int[] slots, int from, Gradients gradient) {
        Head actionHead = tower.actionHead();
        Head valueHead = tower.valueHead();
        if (actionHead != null) loss.applyToActions(actionHead, batch, slots, from, gradient);
        if (valueHead != null) loss.applyToValues(valueHead, batch, slots, from);
        tower.backward(gradient);
    }

    private int boundary(int slice) {
        return batch.from + (int) ((long) (batch.to - batch.from) * slice / slices);
    }
}
