package dev.canter.trainer;

import java.nio.file.Path;

/**
 * Is called on the training thread as a run goes on, and training waits for it. If it throws, the run saves and fails.
 */
public interface TrainingListener {
    default void onUpdate(UpdateReport report) {}

    /** Is called for each checkpoint file once it is written: numbered ones, the best and the latest. */
    default void onCheckpoint(Path file) {}
}
