package dev.canter.backends.nav.task;

import dev.canter.backends.nav.episodes.Episodes;
import dev.canter.backends.nav.floor.Spot;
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

/** One agent that plays navigation episodes. */
public final class Navigator implements Env, Saveable, Paintable {
    private static final int FORMAT = 1;

    private final NavigationSettings settings;
    private final Episodes episodes;
    private final Itinerary itinerary;
    private final ActiveEpisode trip = new ActiveEpisode();
    private final Walker walker;
    private final Score score;
    private final NavSensors senses;
    private final Trail trail = new Trail();
    private final int timeLimit;
    private @Nullable NavVideoPainter broadcast;
    /** Set by a resume whose scenes or body are no longer those of the saved episode. */
    private boolean displaced;

    public Navigator(NavigationSettings settings, Episodes episodes, EnvOptions options) {
        this.settings = settings;
        this.episodes = episodes;
        itinerary = new Itinerary(settings.order(), episodes, options);
        walker = new Walker(settings.motion(), settings.body());
        score = new Score(settings.score());
        senses = new NavSensors(settings.senses(), settings.body());
        timeLimit = options.applyTo(settings.spec()).maxEpisodeSteps();
    }

    @Override
    public EnvSpec spec() {
        return settings.spec();
    }

    @Override
    public void reset(Episode episode) {
        itinerary.next(episode, trip);
        begin();
    }

    @Override
    public void step(Action action, Step step) {
        if (displaced) {
            step.truncate();
            return;
        }
        walker.act(action, trip.floor());
        score.report(trip, walker, step);
        itinerary.countStep();
        trail.add(walker.spot(), walker.yaw());
    }

    @Override
    public void observe(Observation out) {
        senses.observe(trip, walker, out);
    }

    @Override
    public List<String> diagnosticWarnings() {
        return episodes.describePassedOver();
    }

    @Override
    public Frame paint(int width, int height) {
        if (broadcast == null) broadcast = new NavVideoPainter(settings, timeLimit);
        return broadcast.paint(width, height, new NavVideoPainter.Moment(trip, walker, score, trail, itinerary.name()));
    }

    @Override
    public double stepSeconds() {
        return 1.0 / settings.map().videoFps();
    }

    @Override
    public void save(DataOutput out) throws IOException {
        var bytes = new ByteArrayOutputStream();
        var state = new DataOutputStream(bytes);
        itinerary.save(state);
        trip.start().save(state);
        walker.save(state);
        score.save(state);
        state.writeBoolean(displaced);
        out.writeInt(FORMAT);
        out.writeLong(itinerary.fingerprint());
        out.writeInt(bytes.size());
        out.write(bytes.toByteArray());
    }

    @Override
    public void load(DataInput in) throws IOException {
        int format = in.readInt();
        if (format != FORMAT) {
            throw new IOException("its navigation state has format " + format + ", which needs a later Canter");
        }
        boolean sameEpisodes = in.readLong() == itinerary.fingerprint();
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        displaced = !sameEpisodes || !restore(new DataInputStream(new ByteArrayInputStream(bytes)));
    }

    /** Returns whether the saved episode goes on. */
    private boolean restore(DataInput in) throws IOException {
        itinerary.load(in);
        if (!itinerary.isPossible()) return false;
        itinerary.layOut(trip);
        begin();
        var start = new Spot();
        start.load(in);
        walker.load(in);
        score.load(in);
        if (in.readBoolean()
                || start.distanceTo(trip.start()) > 0
                || !trip.floor().holds(walker.spot())) {
            begin();
            return false;
        }
        trail.begin(walker.spot(), walker.yaw());
        return true;
    }

    private void begin() {
        walker.begin(trip);
        score.begin(trip);
        trail.begin(walker.spot(), walker.yaw());
        displaced = false;
    }

    ActiveEpisode trip() {
        return trip;
    }

    Walker walker() {
        return walker;
    }
}
