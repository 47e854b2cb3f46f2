package dev.canter.policy;

import dev.canter.common.ParallelFor;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.policy.spec.NetworkSpec;

/** Weights and input statistics. Many actors may run at once, as long as nothing changes either meanwhile. */
public interface Policy extends Resumable {
    /** Starts the name of every tensor that acting needs. */
    String PREFIX = "policy.";

    NetworkSpec spec();

    /** An actor that is fastest on batches of up to {@code batch} slots, and takes larger ones in parts. */
    Actor newActor(int batch);

    /** Adds the observations in the first {@code count} of {@code slots}, on all ranks, to the input statistics. */
    void adaptInputs(Samples samples, int[] slots, int count, ParallelFor pool, Collective ranks);
}
