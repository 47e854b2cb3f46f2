package dev.canter.gpu.acting;

import dev.canter.env.space.Actions;
import dev.canter.policy.Actor;
import dev.canter.policy.Samples;
import dev.canter.policy.distribution.ActionBounds;
import dev.canter.policy.distribution.ActionDistribution;
import java.util.Deque;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Acts with a {@link GpuPolicy}. It borrows the device's buffers for each call, since nothing closes an actor and every
 * evaluation makes new ones.
 */
final class GpuActor implements Actor {
    private final GpuPolicy policy;
    private final int capacity;
    private final Deque<ActingBatch> idle;
    private final ActionDistribution distribution;
    private final ActionBounds bounds;
    private final boolean remembersAction;

    /** {@code idle} holds the batches of this capacity that no actor is using. It is its own lock. */
    GpuActor(GpuPolicy policy, int capacity, Deque<ActingBatch> idle) {
        this.policy = policy;
        this.capacity = capacity;
        this.idle = idle;
        distribution =
                new ActionDistribution(policy.spec(), policy.weights().host().parameters());
        bounds = new ActionBounds(policy.spec());
        remembersAction = policy.spec().state().previousAction() > 0;
    }

    @Override
    public void sample(Samples samples, int[] slots, int count, RandomGenerator[] random) {
        choose(ActingMode.RANDOM, samples, slots, count, random);
    }

    @Override
    public void chooseGreedily(Samples samples, int[] slots, int count) {
        choose(0, samples, slots, count, null);
    }

    @Override
    public void sampleAndValue(Samples samples, int[] slots, int count, RandomGenerator[] random) {
        choose(ActingMode.RANDOM | ActingMode.VALUE, samples, slots, count, random);
    }

    @Override
    public void value(Samples samples, int[] slots, int count) {
        run(ActingMode.VALUE, samples, slots, count, null);
    }

    @Override
    public void deliver(Samples samples, int slot, Actions actions, int row) {
        bounds.apply(samples.actions(), slot, actions, row);
    }

    private void choose(int mode, Samples samples, int[] slots, int count, RandomGenerator @Nullable [] random) {
        int stored = samples.distributions().length > 0 ? ActingMode.DISTRIBUTION : 0;
        run(mode | ActingMode.ACTION | stored, samples, slots, count, random);
        for (int i = 0; remembersAction && i < count; i++) distribution.storeAsPreviousAction(samples, slots[i]);
    }

    private void run(int mode, Samples samples, int[] slots, int count, RandomGenerator @Nullable [] random) {
        if (count == 0) return;
        GpuRollout rollout = policy.rollout();
        if (rollout == null || !rollout.mirrors(samples)) {
            runInParts(mode, samples, slots, count, random);
            return;
        }
        // Only the call with which trainers take a step has run all towers, and so has a whole record to keep.
        boolean keeps = ActingMode.has(mode, ActingMode.ACTION) && ActingMode.has(mode, ActingMode.VALUE);
        runInParts(keeps ? mode | ActingMode.KEEP : mode, samples, slots, count, random);
        for (int i = 0; i < count; i++) rollout.mark(slots[i], keeps);
    }

    private void runInParts(int mode, Samples samples, int[] slots, int count, RandomGenerator @Nullable [] random) {
        ActingBatch batch;
        synchronized (idle) {
            batch = idle.poll();
        }
        if (batch == null) batch = policy.newBatch(capacity);
        try {
            for (int from = 0; from < count; from += capacity) {
                batch.run(mode, samples, slots, from, Math.min(capacity, count - from), random);
            }
        } finally {
            synchronized (idle) {
                idle.push(batch);
            }
        }
    }
}
