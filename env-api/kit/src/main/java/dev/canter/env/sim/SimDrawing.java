package dev.canter.env.sim;

import dev.canter.env.scene.Camera;
import dev.canter.env.scene.Drawable;
import dev.canter.env.scene.Point;
import dev.canter.env.scene.Solid;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A row of a {@link SimEnv}, drawn by its backend. The camera follows a robot that can travel. */
public class SimDrawing implements Drawable {
    /** A root lies near the top of most robots, so the camera aims below it. */
    private static final double AIM_HEIGHT = 0.7;

    private final SimEnv env;
    private final int row;

    public SimDrawing(SimEnv env, int row) {
        this.env = env;
        this.row = Objects.checkIndex(row, env.rows());
    }

    @Override
    public List<Solid> solids() {
        return env.backend().solids(row);
    }

    @Override
    public double stepSeconds() {
        return env.controlTimestep();
    }

    @Override
    public Camera camera() {
        SimModel model = env.backend().model();
        long rails = model.joints().stream()
                .filter(joint -> joint.body() == model.base() && joint.type() == SimModel.JointType.SLIDE)
                .count();
        Camera camera = Camera.framing(solids());
        return model.freeRoot().isPresent() || rails > 1 ? camera.tracking() : camera;
    }

    @Override
    public Point focus() {
        SimBackend backend = env.backend();
        Optional<SimModel.Joint> root = backend.model().freeRoot();
        if (root.isEmpty() || !backend.capabilities().has(Capability.SNAPSHOTS)) return Drawable.super.focus();
        float[] qpos = backend.snapshot().qpos(row);
        int at = root.get().qposIndex();
        return new Point(qpos[at], qpos[at + 1], AIM_HEIGHT * qpos[at + 2]);
    }
}
