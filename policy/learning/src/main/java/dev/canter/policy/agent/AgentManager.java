package dev.canter.policy.agent;

import dev.canter.policy.Policy;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.learning.Storage;
import java.util.List;
import java.util.Map;

/**
 * Owns a policy, a storage and an updater on behalf of a trainer. For each update, the trainer calls {@link #eval} and
 * {@link #beforeRollout}, fills the storage, and then calls {@link #train}, {@link #update} and {@link #afterUpdate}.
 * Only one thread calls it.
 */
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

    /** Sets the scheduled learning rate and clip range of the next update from the run's progress. */
    void beforeRollout();

    /**
     * Learns from the rollout in the storage.
     *
     * @return the learner's metrics by name
     */
    Map<String, Double> update();

    /** Does what must not happen during an update, such as updating the observation normaliser. */
    void afterUpdate();

    /** The learning rate that an update would start with at the run's current progress. */
    double learningRate();

    /** Stores what is needed to act: the weights and the observation normaliser. */
    void saveCheckpoint(Checkpoint checkpoint);

    /** Stores everything that a resume needs, including what {@link #saveCheckpoint} stores. */
    void saveResumeState(Checkpoint checkpoint);

    void loadResumeState(Checkpoint checkpoint);
}
