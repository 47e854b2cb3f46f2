package dev.canter.policy.network;

import dev.canter.policy.Policy;
import dev.canter.policy.checkpoint.Checkpoint;

/** A plain network that runs on a GPU. Its checkpoints are those of a {@link NetworkPolicy}. */
public interface DevicePolicy extends Policy {
    /** Another policy on the same device, with the weights and statistics of a checkpoint that this one has saved. */
    Policy newCopy(Checkpoint checkpoint);
}
