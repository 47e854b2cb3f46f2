package dev.canter.policy;

import dev.canter.common.ParallelFor;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.policy.spec.NetworkSpec;

/**
 * The weights of a network and the statistics that normalise its inputs. It is run through {@link Actor}s. Many actors
 * may run at once, as long as nothing changes the weights or the statistics meanwhile.
 */
public interface Policy extends Resumable {
    /** The prefix of the names of all tensors in a checkpoint that acting needs. */
    String PREFIX = "policy.";

    NetworkSpec spec();

    /** An actor with buffers for up to {@code batch} slots. It takes larger batches in parts. */
    Actor newActor(int batch);

    /** Adds the observations in the first {@code count} of {@code slots}, on all ranks, to the input statistics. */
    void adaptInputs(Samples samples, int[] slots, int count, ParallelFor pool, Collective ranks);
}
