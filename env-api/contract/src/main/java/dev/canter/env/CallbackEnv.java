package dev.canter.env;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Failures;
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

    private final Duration unwindTimeout;
    private @Nullable CallbackEpisode current;

    protected CallbackEnv() {
        this(Duration.ofSeconds(10));
    }

    /** For tests: sets how long {@link #play} may take to return after its episode was ended from outside. */
    CallbackEnv(Duration unwindTimeout) {
        if (this instanceof Saveable) {
            throw new BadInputException(getClass().getName() + " is a CallbackEnv, whose episodes cannot be saved"
                    + " halfway; remove Saveable, and a resumed run starts new ones");
        }
        this.unwindTimeout = unwindTimeout;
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
        currentEpisode().step(action, step);
    }

    @Override
    public final void observe(Observation out) {
        currentEpisode().observe(out);
    }

    @Override
    public final void close() {
        try {
            endEpisode();
        } catch (Throwable e) {
            Failures.closeAfter(e, this::release);
            throw e;
        }
        release();
    }

    private CallbackEpisode currentEpisode() {
        if (current == null) throw new IllegalStateException("no episode has begun; call reset() first");
        return current;
    }

    private void endEpisode() {
        CallbackEpisode ending = current;
        current = null;
        if (ending != null) ending.end(unwindTimeout);
    }
}
