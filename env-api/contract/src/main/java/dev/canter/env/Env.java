package dev.canter.env;

import dev.canter.env.space.EnvSpec;
import java.util.List;

/**
 * One instance of a simulator. Calls come from one thread at a time, though not always the same one. An environment
 * never resets itself and need not count steps for the time limit. Implement {@link Saveable} too, and a resumed run
 * continues in the middle of its episodes.
 */
public interface Env extends AutoCloseable {
    /** The observations, actions, time limit and metrics of this environment. It is read once. */
    EnvSpec spec();

    /** Starts an episode, leaving nothing of the last one. All randomness comes from {@link Episode#random()}. */
    void reset(Episode episode);

    /** Applies the action, and reports the reward and any ending to {@code step}. */
    void step(Action action, Step step);

    /** Writes every group of the observation. It is called after each reset, and each step that was not dropped. */
    void observe(Observation out);

    /** All warnings so far, for the run's log. It is called at the start and at saves; each line is logged once. */
    default List<String> diagnosticWarnings() {
        return List.of();
    }

    @Override
    default void close() {}
}
