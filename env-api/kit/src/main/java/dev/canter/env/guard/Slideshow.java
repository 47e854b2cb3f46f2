package dev.canter.env.guard;

import dev.canter.env.Action;
import dev.canter.env.Env;
import dev.canter.env.Episode;
import dev.canter.env.Observation;
import dev.canter.env.Step;
import dev.canter.env.scene.Camera;
import dev.canter.env.scene.Drawable;
import dev.canter.env.scene.Point;
import dev.canter.env.scene.Solid;
import dev.canter.env.sim.SimBackend;
import dev.canter.env.sim.Snapshot;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import java.util.List;

/**
 * An environment for {@link Replay} that simulates nothing: each step restores the next snapshot in a backend of one
 * row, at the default 30 steps a second. The task's overlays are left out, as snapshots do not hold the commands that
 * they show.
 */
final class Slideshow implements Env, Drawable {
    private final Drawable row;
    private final SimBackend backend;
    private final List<Snapshot> frames;
    private int next;

    Slideshow(Drawable row, SimBackend backend, List<Snapshot> frames) {
        this.row = row;
        this.backend = backend;
        this.frames = frames;
    }

    @Override
    public EnvSpec spec() {
        return EnvSpec.of(ObservationSpace.vector(1), ActionSpace.continuous(1, -1, 1));
    }

    @Override
    public void reset(Episode episode) {
        backend.restore(frames.get(0));
    }

    @Override
    public void step(Action action, Step step) {
        backend.restore(frames.get(next));
        next = (next + 1) % frames.size();
    }

    @Override
    public void observe(Observation out) {
        out.put(0);
    }

    @Override
    public List<Solid> solids() {
        return row.solids();
    }

    @Override
    public Camera camera() {
        return row.camera();
    }

    @Override
    public Point focus() {
        return row.focus();
    }
}
