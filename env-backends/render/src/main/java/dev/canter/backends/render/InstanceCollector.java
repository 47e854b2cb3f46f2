package dev.canter.backends.render;

import dev.canter.backends.raster.Projection;
import dev.canter.backends.render.ModelInstance.Role;
import dev.canter.env.scene.Color;
import dev.canter.env.scene.Geometry;
import dev.canter.env.scene.Overlay;
import dev.canter.env.scene.Point;
import dev.canter.env.scene.Pose;
import dev.canter.env.scene.Scene;
import dev.canter.env.scene.Solid;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Converts a scene's solids and overlays to model instances, positioned relative to the camera's target. */
final class InstanceCollector {
    /**
     * Floors of at least this half size are drawn endless. Simulators treat them so, and robots run past their edge.
     */
    private static final double ENDLESS_FROM = 10;

    /** The half size of an endless floor, in camera distances. It fades into the sky long before its edge. */
    private static final double REACH = 500;

    private final Scene scene;
    private final Projection view;
    private final ModelCache models;
    private final List<ModelInstance> instances = new ArrayList<>();
    private final Set<Pose> endlessFloors = new HashSet<>();

    InstanceCollector(Scene scene, Projection view, ModelCache models) {
        this.scene = scene;
        this.view = view;
        this.models = models;
        Point shift = scene.target().times(-1);
        for (Solid solid : scene.solids()) add(solid.shifted(shift));
        for (Overlay overlay : scene.overlays()) add(overlay.shifted(shift));
    }

    /** Sorted by role, and transparent instances from far to near. */
    List<ModelInstance> inDrawingOrder() {
        return instances.stream()
                .sorted(Comparator.comparing(ModelInstance::role)
                        .thenComparingDouble(each -> each.role() == Role.TRANSPARENT ? -distance(each.pose()) : 0))
                .toList();
    }

    private void add(Solid solid) {
        if (solid.shape() instanceof Geometry.Floor floor) {
            addFloor(floor, solid.pose(), solid.color());
        } else {
            Role role = solid.color().alpha() < 1 ? Role.TRANSPARENT : Role.SOLID;
            add(model(solid.shape(), solid.pose(), 1), solid.pose(), 1, solid.color(), role);
        }
    }

    private void addFloor(Geometry.Floor floor, Pose pose, Color color) {
        double halfSize = Math.min(floor.halfX(), floor.halfY());
        if (halfSize > 0 && halfSize < ENDLESS_FROM) {
            add(model(floor, pose, 1), pose, 1, color, Role.FLOOR);
            return;
        }
        Point normal = pose.rotate(new Point(0, 0, 1));
        Pose underTarget = Pose.along(normal.times(normal.dot(pose.position())), normal);
        // When several rows are shown side by side, each of them has this same floor.
        if (!endlessFloors.add(underTarget)) return;
        double reach = REACH * scene.camera().camDistance();
        add(model(new Geometry.Floor(1, 1), pose, 1), underTarget, reach, color, Role.FLOOR);
    }

    private void add(Overlay overlay) {
        Pose pose = overlay.pose();
        List<Double> size = overlay.size();
        double first = size.isEmpty() ? 1 : size.getFirst();
        switch (overlay.kind()) {
            case SPHERE -> addOverlay(overlay, model(new Geometry.Sphere(1), pose, first), first);
            case BOX -> addOverlay(overlay, model(new Geometry.Box(first, size.get(1), size.get(2)), pose, 1), 1);
            case ARROW -> addOverlay(overlay, ModelCache.ARROW, first);
            case GHOST_GEOM -> addOverlay(overlay, model(Objects.requireNonNull(overlay.mesh()), pose, first), first);
            case FRAME -> {
                double alpha = overlay.color().alpha();
                for (Point axis : List.of(new Point(1, 0, 0), new Point(0, 1, 0), new Point(0, 0, 1))) {
                    var color = new Color(axis.x(), axis.y(), axis.z(), alpha);
                    Pose arrow = Pose.along(pose.position(), pose.rotate(axis));
                    add(ModelCache.ARROW, arrow, first, color, Role.TRANSPARENT);
                }
            }
            case TEXT -> {} // SoftwareRenderer draws text on the finished image.
        }
    }

    private void addOverlay(Overlay overlay, TriangleModel model, double scale) {
        add(model, overlay.pose(), scale, overlay.color(), Role.TRANSPARENT);
    }

    private void add(TriangleModel model, Pose pose, double scale, Color color, Role role) {
        // A simulator that has diverged may give a pose that is not finite.
        if (color.alpha() > 0 && pose.rotate(pose.position()).isFinite()) {
            instances.add(new ModelInstance(model, pose, scale, Gamma.toLinear(color), role));
        }
    }

    private TriangleModel model(Geometry shape, Pose pose, double scale) {
        return models.of(shape, scale * view.scale() / distance(pose));
    }

    private double distance(Pose pose) {
        return pose.position().minus(view.eye()).length();
    }
}
