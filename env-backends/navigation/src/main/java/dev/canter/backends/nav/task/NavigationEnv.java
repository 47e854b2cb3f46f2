package dev.canter.backends.nav.task;

import dev.canter.backends.nav.episodes.EpisodeSet;
import dev.canter.backends.nav.floor.FloorPoint;
import dev.canter.backends.nav.map.Trail;
import dev.canter.backends.nav.scenes.ActiveEpisode;
import dev.canter.env.Action;
import dev.canter.env.Env;
import dev.canter.env.EnvOptions;
import dev.canter.env.Episode;
import dev.canter.env.Observation;
import dev.canter.env.Saveable;
import dev.canter.env.Step;
import dev.canter.env.scene.Frame;
import dev.canter.env.scene.Paintable;
import dev.canter.env.space.EnvSpec;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row of the navigation environment: a single agent that plays PointNav or ObjectNav episodes. */
final class NavigationEnv implements Env, Saveable, Paintable {
    private static final int FORMAT = 1;

    private final NavigationSettings settings;
    private final EpisodeSet episodes;
    private final EpisodeSelector selector;
    final ActiveEpisode episode = new ActiveEpisode();
    final AgentMotion agent;
    private final EpisodeScore score;
    private final NavSensors sensors;
    private final Trail trail = new Trail();
    private final int timeLimit;
    private @Nullable NavVideoPainter painter;
    /**
     * Set if a resume could not restore the episode, because the scenes or the body changed. The next step truncates.
     */
    private boolean episodeLost;

    NavigationEnv(NavigationSettings settings, EpisodeSet episodes, EnvOptions options) {
        this.settings = settings;
        this.episodes = episodes;
        selector = new EpisodeSelector(settings.order(), episodes, options);
        agent = new AgentMotion(settings.motion(), settings.body());
        score = new EpisodeScore(settings.score());
        sensors = new NavSensors(settings.senses(), settings.body());
        timeLimit = options.applyTo(settings.spec()).maxEpisodeSteps();
    }

    @Override
    public EnvSpec spec() {
        return settings.spec();
    }

    @Override
    public void reset(Episode request) {
        selector.next(request, episode);
        begin();
    }

    @Override
    public void step(Action action, Step step) {
        if (episodeLost) {
            step.truncate();
            return;
        }
        agent.act(action, episode.floor());
        score.report(episode, agent, step);
        selector.countStep();
        trail.add(agent.position(), agent.yaw());
    }

    @Override
    public void observe(Observation out) {
        sensors.observe(episode, agent, out);
    }

    @Override
    public List<String> diagnosticWarnings() {
        return episodes.describePassedOver();
    }

    @Override
    public Frame paint(int width, int height) {
        if (painter == null) painter = new NavVideoPainter(settings, timeLimit, episode, agent, score, trail);
        return painter.paint(width, height, selector.name());
    }

    @Override
    public double stepSeconds() {
        return 1.0 / settings.map().videoFps();
    }

    @Override
    public void save(DataOutput out) throws IOException {
        // The state is written with its length, so that load can skip it if the dataset has changed.
        var bytes = new ByteArrayOutputStream();
        var state = new DataOutputStream(bytes);
        selector.save(state);
        episode.start().save(state);
        agent.save(state);
        score.save(state);
        state.writeBoolean(episodeLost);
        out.writeInt(FORMAT);
        out.writeLong(selector.fingerprint());
        out.writeInt(bytes.size());
        out.write(bytes.toByteArray());
    }

    @Override
    public void load(DataInput in) throws IOException {
        int format = in.readInt();
        if (format != FORMAT) {
            throw new IOException("its navigation state has format " + format + ", which needs a later Canter");
        }
        boolean sameEpisodes = in.readLong() == selector.fingerprint();
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        episodeLost = !sameEpisodes || !restore(new DataInputStream(new ByteArrayInputStream(bytes)));
    }

    /** Returns whether the saved episode can continue. */
    private boolean restore(DataInput in) throws IOException {
        selector.load(in);
        if (!selector.isPossible()) return false;
        selector.setUp(episode);
        begin();
        var start = new FloorPoint();
        start.load(in);
        agent.load(in);
        score.load(in);
        boolean wasLost = in.readBoolean();
        if (wasLost || start.distanceTo(episode.start()) > 0 || !episode.floor().contains(agent.position())) {
            begin();
            return false;
        }
        trail.begin(agent.position(), agent.yaw());
        return true;
    }

    private void begin() {
        agent.begin(episode);
        score.begin(episode);
        trail.begin(agent.position(), agent.yaw());
        episodeLost = false;
    }
}
