package dev.canter.env.play;

import dev.canter.common.validation.Problems;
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

/** Builds the {@link Scene} for a {@link Viewfinder}: places the rows on a grid, and aims the camera at them. */
final class SceneLayout {
    // The time constants of a tracking camera, in seconds. The vertical one is long, or the view would bob with every
    // stride of a robot.
    private static final double HORIZONTAL_LAG = 0.08;
    private static final double VERTICAL_LAG = 0.8;

    private final List<Drawable> rows;
    private final RowGrid grid;
    private @Nullable Point aim;
    private long aimedAtStep;

    SceneLayout(List<Drawable> rows, double spacing) {
        this.rows = rows;
        grid = new RowGrid(rows.size(), spacing);
    }

    /** The first row's camera, moved back so that it shows the whole grid. */
    Camera suggestedCamera() {
        Camera own = rows.get(0).camera();
        if (rows.size() == 1) return own;
        double distance = own.camDistance() + 1.6 * grid.center().length();
        Camera wide = own.orbit(distance, Math.min(own.camElevation(), -28), own.camAzimuth());
        if (!own.camTracking()) {
            return wide.lookingAt(own.target().orElse(Point.ORIGIN).plus(grid.center()));
        }
        int middle = grid.byDistanceFrom(grid.center()).get(0);
        return wide.with(Map.of("cam_tracking_env_idx", middle, "cam_tracking_extra_envs", rows.size() - 1));
    }

    void check(Camera camera) {
        int tracked = camera.camTrackingEnvIdx();
        Problems.check(tracked < rows.size(), "cam_tracking_env_idx", tracked, "below the rows shown, " + rows.size());
    }

    /** {@code extra} returns a row's overlays in addition to its own. */
    Scene scene(Camera camera, IntFunction<List<Overlay>> extra, long step) {
        List<Solid> solids = new ArrayList<>();
        List<Overlay> overlays = new ArrayList<>();
        for (int row : visibleRows(camera)) {
            Point shift = grid.offset(row);
            for (Solid solid : rows.get(row).solids()) solids.add(solid.shifted(shift));
            for (Overlay overlay : rows.get(row).overlays()) overlays.add(overlay.shifted(shift));
            for (Overlay overlay : extra.apply(row)) overlays.add(overlay.shifted(shift));
        }
        Point target =
                camera.camTracking() ? follow(camera, step) : camera.target().orElse(grid.center());
        return new Scene(solids, overlays, camera, target);
    }

    private List<Integer> visibleRows(Camera camera) {
        if (!camera.camTracking()) {
            return IntStream.range(0, rows.size()).boxed().toList();
        }
        return grid.byDistanceFrom(grid.offset(camera.camTrackingEnvIdx())).stream()
                .limit(1L + camera.camTrackingExtraEnvs())
                .toList();
    }

    private Point follow(Camera camera, long step) {
        Drawable tracked = rows.get(camera.camTrackingEnvIdx());
        Point focus = tracked.focus().plus(grid.offset(camera.camTrackingEnvIdx()));
        if (!focus.isFinite()) return aim == null ? grid.center() : aim;
        // A new episode may begin far away. The camera then jumps there instead of gliding.
        if (aim == null || focus.minus(aim).length() > camera.camDistance() / 3) {
            aim = focus;
        } else {
            double seconds = Math.abs(step - aimedAtStep) * tracked.stepSeconds();
            double horizontal = -Math.expm1(-seconds / HORIZONTAL_LAG);
            double vertical = -Math.expm1(-seconds / VERTICAL_LAG);
            Point gap = focus.minus(aim);
            aim = aim.plus(new Point(gap.x() * horizontal, gap.y() * horizontal, gap.z() * vertical));
        }
        aimedAtStep = step;
        return aim;
    }
}
