package dev.canter.env;

import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One episode of a {@link CallbackEnv}: the agent to the simulator, and steps to the caller. */
final class CallbackEpisode implements Agent {
    private final HeldObservation observation = new HeldObservation();
    private final HeldReports reports = new HeldReports();
    private final Coroutine simulator;
    private @Nullable Action action;
    private boolean truncated;

    CallbackEpisode(CallbackEnv env, Episode episode) {
        simulator = new Coroutine("canter-simulator-" + episode.row(), () -> env.play(episode, this));
    }

    /** Runs to the first decision, and tells whether there is one. */
    boolean start() {
        boolean deciding = simulator.start();
        reports.forgetDuration();
        return deciding;
    }

    void step(Action chosen, Step step) {
        action = chosen;
        boolean deciding = simulator.resume();
        reports.moveTo(step);
        if (truncated && !deciding && !observation.isFresh()) {
            throw new IllegalStateException("play() truncated its episode without a last observation, from which"
                    + " learners value the rest; call agent.observation().put(...) before returning");
        }
        if (truncated) {
            step.truncate();
        } else if (!deciding) {
            step.terminate();
        }
    }

    void observe(Observation out) {
        observation.copyTo(out);
    }

    void end(Duration patience) {
        simulator.unwind(patience);
    }

    @Override
    public Action act(float... values) {
        observation.put(values);
        return act();
    }

    @Override
    public Action act() {
        simulator.requireWanted();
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
