package dev.canter.env;

import dev.canter.common.BadInputException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * An environment for a simulator that owns its loop and calls the agent back, as discrete-event models and games do.
 * Write {@link #spec()} and {@link #play}.
 *
 * <p>Each episode has a thread of its own, which runs only while the caller of this environment waits, so the simulator
 * needs no locks. It cannot be {@link Saveable}, as part of its state is that thread's stack.
 */
public abstract class CallbackEnv implements Env {
    private static final int MAX_EMPTY_EPISODES = 100;

    private final Duration patience;
    private @Nullable CallbackEpisode current;

    protected CallbackEnv() {
        this(Duration.ofSeconds(10));
    }

    /** Gives an episode that is ended from outside this long to unwind. */
    CallbackEnv(Duration patience) {
        if (this instanceof Saveable) {
            throw new BadInputException(getClass().getName() + " is a CallbackEnv, whose episodes cannot be saved"
                    + " halfway; remove Saveable, and a resumed run starts new ones");
        }
        this.patience = patience;
    }

    /**
     * Plays one episode, which terminates when this returns. One that needs no decision has nothing to learn from, so
     * it is skipped. All randomness comes from {@link Episode#random()}.
     */
    protected abstract void play(Episode episode, Agent agent) throws Exception;

    /** Frees what outlives an episode. It is called on closing, after the last episode has been ended. */
    protected void release() {}

    @Override
    public final void reset(Episode episode) {
        endEpisode();
        for (int attempt = 0; attempt < MAX_EMPTY_EPISODES; attempt++) {
            current = new CallbackEpisode(this, episode);
            if (current.start()) return;
            endEpisode();
        }
        throw new IllegalStateException("play() returned without a decision " + MAX_EMPTY_EPISODES
                + " times in a row; it must call agent.act(), and not return until the episode is over");
    }

    @Override
    public final void step(Action action, Step step) {
        playing().step(action, step);
    }

    @Override
    public final void observe(Observation out) {
        playing().observe(out);
    }

    @Override
    @SuppressWarnings("try") // the resource keeps a failure of release() from hiding the simulator's
    public final void close() {
        try (Release unused = this::release) {
            endEpisode();
        }
    }

    private CallbackEpisode playing() {
        if (current == null) throw new IllegalStateException("no episode has begun; call reset() first");
        return current;
    }

    private void endEpisode() {
        CallbackEpisode ending = current;
        current = null;
        if (ending != null) ending.end(patience);
    }

    private interface Release extends AutoCloseable {
        @Override
        void close();
    }
}
