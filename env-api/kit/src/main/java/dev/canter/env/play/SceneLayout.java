package dev.canter.env.play;

import dev.canter.common.internal.Problems;
import dev.canter.env.scene.Camera;
import dev.canter.env.scene.Drawable;
import dev.canter.env.scene.Overlay;
import dev.canter.env.scene.Point;
import dev.canter.env.scene.Scene;
import dev.canter.env.scene.Solid;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sets rows out on a grid, and aims a camera at them. */
final class SceneLayout {
    /** The seconds in which a tracking camera catches up: slowly in height, or it would bob with every stride. */
    private static final double LEVEL_LAG = 0.08;

    private static final double HEIGHT_LAG = 0.8;

    private final List<Drawable> rows;
    private final Grid grid;
    private @Nullable Point aim;
    private long aimedAtStep;

    SceneLayout(List<Drawable> rows, double spacing) {
        this.rows = rows;
        grid = new Grid(rows.size(), spacing);
    }

    /** The first row's camera, drawn back to take in the whole grid. */
    Camera suggestedCamera() {
        Camera own = rows.getFirst().camera();
        if (rows.size() == 1) return own;
        double distance = own.camDistance() + 1.6 * grid.center().length();
        Camera wide = own.orbit(distance, Math.min(own.camElevation(), -28), own.camAzimuth());
        if (!own.camTracking()) {
            return wide.lookingAt(own.target().orElse(Point.ORIGIN).plus(grid.center()));
        }
        return wide.with(Map.of(
                "cam_tracking_env_idx",
                grid.nearest(grid.center()).getFirst(),
                "cam_tracking_extra_envs",
                rows.size() - 1));
    }

    void check(Camera camera) {
        int tracked = camera.camTrackingEnvIdx();
        new Problems()
                .require(tracked < rows.size(), "cam_tracking_env_idx", tracked, "below the rows shown, " + rows.size())
                .throwIfAny();
    }

    /** Takes the caller's overlays by row. */
    Scene scene(Camera camera, IntFunction<List<Overlay>> extra, long step) {
        List<Solid> solids = new ArrayList<>();
        List<Overlay> overlays = new ArrayList<>();
        for (int row : shown(camera)) {
            Point shift = grid.shift(row);
            for (Solid solid : rows.get(row).solids()) solids.add(solid.shifted(shift));
            for (Overlay overlay : rows.get(row).overlays()) overlays.add(overlay.shifted(shift));
            for (Overlay overlay : extra.apply(row)) overlays.add(overlay.shifted(shift));
        }
        Point target =
                camera.camTracking() ? follow(camera, step) : camera.target().orElse(grid.center());
        return new Scene(solids, overlays, camera, target);
    }

    private List<Integer> shown(Camera camera) {
        if (!camera.camTracking()) {
            return IntStream.range(0, rows.size()).boxed().toList();
        }
        return grid.nearest(grid.shift(camera.camTrackingEnvIdx())).stream()
                .limit(1L + camera.camTrackingExtraEnvs())
                .toList();
    }

    private Point follow(Camera camera, long step) {
        Drawable tracked = rows.get(camera.camTrackingEnvIdx());
        Point focus = tracked.focus().plus(grid.shift(camera.camTrackingEnvIdx()));
        if (!focus.isFinite()) return aim == null ? grid.center() : aim;
        // A new episode may begin far away, and the camera then cuts to it.
        if (aim == null || focus.minus(aim).length() > camera.camDistance() / 3) {
            aim = focus;
        } else {
            double seconds = Math.abs(step - aimedAtStep) * tracked.stepSeconds();
            double level = -Math.expm1(-seconds / LEVEL_LAG);
            Point gap = focus.minus(aim);
            aim = aim.plus(new Point(gap.x() * level, gap.y() * level, gap.z() * -Math.expm1(-seconds / HEIGHT_LAG)));
        }
        aimedAtStep = step;
        return aim;
    }
}
