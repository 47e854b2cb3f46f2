package dev.canter.env;

import dev.canter.env.space.EnvSpec;
import java.util.List;

/**
 * One instance of a simulator. Calls come from one thread at a time, though not always the same one. An environment
 * never resets itself and need not count steps for the time limit. Implement {@link Saveable} too, and a resumed run
 * continues in the middle of its episodes.
 */
public interface Env extends AutoCloseable {
    /** What this environment shows and accepts. It is read once. */
    EnvSpec spec();

    /** Starts an episode, leaving nothing of the last one. All randomness comes from {@link Episode#random()}. */
    void reset(Episode episode);

    /** Applies the action, and tells {@code step} what came of it. */
    void step(Action action, Step step);

    /** Puts every group of the current observation. Follows each reset, and each step that was not dropped. */
    void observe(Observation out);

    /** All that the run's log should warn of so far. It is asked at the start and at saves, and logs each line once. */
    default List<String> diagnosticWarnings() {
        return List.of();
    }

    @Override
    default void close() {}
}
