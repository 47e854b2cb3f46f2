package dev.canter.env.guard;

import dev.canter.env.EnvOptions;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import dev.canter.env.scene.Camera;
import dev.canter.env.scene.Drawable;
import dev.canter.env.scene.Point;
import dev.canter.env.scene.Solid;
import dev.canter.env.scene.Visible;
import dev.canter.env.sim.SimBackend;
import dev.canter.env.sim.Snapshot;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.Actions;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import dev.canter.env.space.Observations;
import java.util.List;
import java.util.Optional;

/** Shows one snapshot after another in a backend of one row, 30 a second, and simulates nothing. */
final class Slideshow extends VectorEnv {
    private final Drawable row;
    private final SimBackend backend;
    private final List<Snapshot> frames;

    Slideshow(Drawable row, SimBackend backend, List<Snapshot> frames) {
        super(
                EnvSpec.of(ObservationSpace.vector(1), ActionSpace.continuous(1, -1, 1)),
                new Shard(1, new EnvOptions(0)));
        this.row = row;
        this.backend = backend;
        this.frames = frames;
    }

    @Override
    public Optional<Visible> visible(int index) {
        // The task's overlays are left out, as its commands are not in the snapshots.
        return Optional.of(new Drawable() {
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

            @Override
            public double stepSeconds() {
                return 1 / 30.0;
            }
        });
    }

    @Override
    protected void applyActions(Actions actions) {}

    @Override
    protected void advance() {
        backend.restore(frames.get((int) (stepCounter() % frames.size())));
    }

    @Override
    protected void updateState(Observations out) {}

    @Override
    protected void resetRows(int[] rows, int count, Observations out) {
        backend.restore(frames.getFirst());
    }
}
