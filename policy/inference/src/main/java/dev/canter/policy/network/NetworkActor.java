package dev.canter.policy.network;

import dev.canter.env.space.Actions;
import dev.canter.policy.Actor;
import dev.canter.policy.Samples;
import dev.canter.policy.distribution.ActionBounds;
import dev.canter.policy.distribution.ActionDistribution;
import dev.canter.policy.kernel.Matrix;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Acts with a {@link NetworkPolicy}, running only the towers that a call needs. */
final class NetworkActor implements Actor {
    private final int batch;
    private final Tower[] towers;
    private final ActionDistribution distribution;
    private final ActionBounds bounds;
    private final boolean remembersAction;

    NetworkActor(NetworkPolicy policy, int batch) {
        this.batch = batch;
        towers = policy.newTowers(batch, false);
        distribution = new ActionDistribution(policy.spec(), policy.parameters());
        bounds = new ActionBounds(policy.spec());
        remembersAction = policy.spec().state().previousAction() > 0;
    }

    @Override
    public void sample(Samples samples, int[] slots, int count, RandomGenerator[] random) {
        run(samples, slots, count, random, true, false);
    }

    @Override
    public void chooseGreedily(Samples samples, int[] slots, int count) {
        run(samples, slots, count, null, true, false);
    }

    @Override
    public void sampleAndValue(Samples samples, int[] slots, int count, RandomGenerator[] random) {
        run(samples, slots, count, random, true, true);
    }

    @Override
    public void value(Samples samples, int[] slots, int count) {
        run(samples, slots, count, null, false, true);
    }

    @Override
    public void deliver(Samples samples, int slot, Actions actions, int row) {
        bounds.apply(samples.actions(), slot, actions, row);
    }

    private void run(
            Samples samples,
            int[] slots,
            int count,
            RandomGenerator @Nullable [] random,
            boolean needsAction,
            boolean needsValue) {
        for (Tower tower : towers) {
            Head actionHead = needsAction ? tower.actionHead() : null;
            Head valueHead = needsValue ? tower.valueHead() : null;
            if (actionHead == null && valueHead == null) continue;
            for (int from = 0; from < count; from += batch) {
                tower.forward(samples, slots, from, Math.min(batch, count - from));
                if (actionHead != null) choose(actionHead.outputs(), samples, slots, from, random);
                if (valueHead != null) storeValues(valueHead.outputs(), samples, slots, from);
                if (needsAction) tower.storeNextMemory(samples, slots, from);
            }
        }
        // This comes last because a slot may be its own successor, and every tower must still read the old previous
        // action.
        if (!needsAction || !remembersAction) return;
        for (int i = 0; i < count; i++) distribution.storeAsPreviousAction(samples, slots[i]);
    }

    private void choose(Matrix outputs, Samples samples, int[] slots, int from, RandomGenerator @Nullable [] random) {
        distribution.beginBatch();
        for (int row = 0; row < outputs.rows(); row++) {
            distribution.read(outputs, row, samples, slots[from + row]);
            distribution.choose(samples, slots[from + row], random == null ? null : random[from + row]);
        }
    }

    private static void storeValues(Matrix outputs, Samples samples, int[] slots, int from) {
        for (int row = 0; row < outputs.rows(); row++) samples.values()[slots[from + row]] = outputs.get(row, 0);
    }
}
