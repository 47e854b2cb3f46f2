package dev.canter.policy.agent;

import dev.canter.policy.Policy;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.learning.Storage;
import java.util.List;
import java.util.Map;

/** Bundles a policy, a storage and an updater, and tells them where the run stands. One thread calls it. */
public interface AgentManager {
    Policy policy();

    Storage storage();

    /** Into how many sets a trainer divides the environments, so that one simulates while another is in inference. */
    default int bufferCount() {
        return 1;
    }

    /** The shape, for each row, of the mask that marks episode starts: one entry for each agent. */
    default List<Integer> maskShape() {
        return List.of(1);
    }

    /** Enters evaluation mode, in which weights and statistics cannot change. Rollouts are collected in it. */
    void eval();

    /** Enters training mode, which {@link #update} and {@link #afterUpdate} need. */
    void train();

    /** Reads the run's progress, which the schedules follow until the next call. */
    void beforeRollout();

    /**
     * Learns from the rollout in the storage.
     *
     * @return the learner's metrics by name
     */
    Map<String, Double> update();

    /** Does what had to wait until learning was over, such as moving the input statistics. */
    void afterUpdate();

    /** The rate that an update would start with at the present progress. */
    double learningRate();

    /** Stores what acting needs. */
    void saveCheckpoint(Checkpoint checkpoint);

    /** Stores all that a resume needs, what acting needs included. */
    void saveResumeState(Checkpoint checkpoint);

    void loadResumeState(Checkpoint checkpoint);
}
