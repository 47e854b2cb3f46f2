package dev.canter.trainer.spi;

import dev.canter.env.EnvException;
import dev.canter.env.EnvState;
import dev.canter.env.TrainingState;
import dev.canter.env.VectorEnv;
import dev.canter.env.space.Actions;
import java.util.Map;

/**
 * Steps one shard of the environments, on the calling thread, on another thread or in another process. A trainer fills
 * {@link #actions()}, submits them and takes the result; nothing else may be called while a step is under way. One
 * thread at a time uses it.
 */
public interface ShardWorker extends AutoCloseable {
    /** The number of the shard's row 0 among the rows of this rank. */
    int firstRow();

    int rows();

    /** The batch that {@link #submit} sends. */
    Actions actions();

    void submit();

    /**
     * Has {@code listener} called once for each later step, on any thread, as soon as {@link #await} would not have to
     * wait for another thread or process. That is also when the step has failed; for a shard that runs inline, it is at
     * once.
     */
    void onFinish(Runnable listener);

    /** Whether the submitted step has finished. A shard that runs inline takes its step here. */
    boolean poll();

    /**
     * Waits for a submitted step, if there is one, and returns the shard's state.
     *
     * @throws EnvException if the step failed
     */
    EnvState await();

    /** See {@link VectorEnv#resetToEpisode}. */
    void resetToEpisode(int row, long episode);

    TrainingState exportState();

    void importState(TrainingState state);

    /** The phase timings of a recent step. It may be called during a step, and may then mix the figures of two. */
    Map<String, Double> timings();

    Map<String, Object> diagnostics();

    @Override
    void close();
}
