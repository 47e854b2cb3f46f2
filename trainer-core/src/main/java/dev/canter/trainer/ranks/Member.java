package dev.canter.trainer.ranks;

import dev.canter.policy.checkpoint.Checkpoint;
import java.util.List;

/** The work that every rank does, the leader included. */
public interface Member {
    /** Collects a rollout and learns from it, together with the other ranks. */
    UpdateStats iterate();

    /** Stores all that this rank needs to go on. */
    void save(Checkpoint checkpoint);

    /** Closes the environments. Nothing is collected or saved afterwards. */
    void closeEnvironments();

    /** Equal on ranks with equal weights and input statistics. */
    String digest();

    FaultCounts mishaps();

    /** The names of the environment's episode metrics. */
    List<String> metrics();
}
