package dev.canter.env;

import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One episode of a {@link CallbackEnv}. It runs {@code play} as a coroutine, and turns its decisions into steps. */
final class CallbackEpisode implements Agent {
    private final BufferedObservation observation = new BufferedObservation();
    private final BufferedStep reports = new BufferedStep();
    private final Coroutine simulator;
    private @Nullable Action action;
    private boolean truncated;

    CallbackEpisode(CallbackEnv env, Episode episode) {
        simulator = new Coroutine("canter-simulator-" + episode.row(), () -> env.play(episode, this));
    }

    /** Runs the simulator up to its first decision. Returns false if it ended without one. */
    boolean start() {
        boolean awaitsAction = simulator.start();
        reports.clearDuration();
        return awaitsAction;
    }

    void step(Action chosen, Step step) {
        action = chosen;
        boolean awaitsAction = simulator.resume();
        reports.flushTo(step);
        if (truncated && !awaitsAction && !observation.isFresh()) {
            throw new IllegalStateException("play() truncated its episode without a last observation, from which"
                    + " learners value the rest; call agent.observation().put(...) before returning");
        }
        if (truncated) {
            step.truncate();
        } else if (!awaitsAction) {
            step.terminate();
        }
    }

    void observe(Observation out) {
        observation.copyTo(out);
    }

    void end(Duration unwindTimeout) {
        simulator.unwind(unwindTimeout);
    }

    @Override
    public Action act(float... values) {
        observation.put(values);
        return act();
    }

    @Override
    public Action act() {
        simulator.throwIfUnwinding();
        if (!observation.isFresh()) {
            throw new IllegalStateException("agent.act() has no new observation to show; pass one, or put every group"
                    + " in agent.observation() first");
        }
        simulator.pause();
        observation.markSeen();
        return Objects.requireNonNull(action);
    }

    @Override
    public Observation observation() {
        return observation;
    }

    @Override
    public void reward(double reward) {
        reports.addReward(reward);
    }

    @Override
    public void elapse(double duration) {
        reports.addDuration(duration);
    }

    @Override
    public void metric(String name, double value) {
        reports.metric(name, value);
    }

    @Override
    public void truncate() {
        truncated = true;
    }

    @Override
    public void drop(String reason) {
        reports.drop(reason);
    }
}
