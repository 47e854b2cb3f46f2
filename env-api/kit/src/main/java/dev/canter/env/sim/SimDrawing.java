package dev.canter.env.sim;

import dev.canter.env.scene.Camera;
import dev.canter.env.scene.Drawable;
import dev.canter.env.scene.Point;
import dev.canter.env.scene.Solid;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Draws a row of a {@link SimEnv} with its backend's solids. The camera follows a robot that can travel. */
public class SimDrawing implements Drawable {
    /** The fraction of the root's height that the camera aims at, as the root is near the top of most robots. */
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
        long slideJoints = model.joints().stream()
                .filter(joint -> joint.body() == model.base() && joint.type() == SimModel.JointType.SLIDE)
                .count();
        Camera camera = Camera.framing(solids());
        return model.freeRoot().isPresent() || slideJoints > 1 ? camera.tracking() : camera;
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
