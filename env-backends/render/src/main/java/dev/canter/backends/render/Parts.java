package dev.canter.backends.render;

import dev.canter.backends.raster.Lens;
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

/** Takes a scene apart into models, placed about the camera's target. */
final class Parts {
    /** Simulators treat floors as endless whatever size they show, and so a robot would run off a large one. */
    private static final double ENDLESS_FROM = 10;

    /** How far an endless floor reaches, in camera distances. It has faded into the sky long before. */
    private static final double REACH = 500;

    private final Scene scene;
    private final Lens lens;
    private final Models models;
    private final List<Part> parts = new ArrayList<>();
    private final Set<Pose> endlessFloors = new HashSet<>();

    Parts(Scene scene, Lens lens, Models models) {
        this.scene = scene;
        this.lens = lens;
        this.models = models;
        Point shift = scene.target().times(-1);
        for (Solid solid : scene.solids()) add(solid.shifted(shift));
        for (Overlay overlay : scene.overlays()) add(overlay.shifted(shift));
    }

    /** By role, and glass from far to near. */
    List<Part> inDrawingOrder() {
        return parts.stream()
                .sorted(Comparator.comparing(Part::role)
                        .thenComparingDouble(part -> part.role() == Part.Role.GLASS ? -distance(part.pose()) : 0))
                .toList();
    }

    private void add(Solid solid) {
        if (solid.shape() instanceof Geometry.Floor floor) {
            addFloor(floor, solid.pose(), solid.color());
        } else {
            Part.Role role = solid.color().alpha() < 1 ? Part.Role.GLASS : Part.Role.SOLID;
            add(model(solid.shape(), solid.pose(), 1), solid.pose(), 1, solid.color(), role);
        }
    }

    private void addFloor(Geometry.Floor floor, Pose pose, Color color) {
        double least = Math.min(floor.halfX(), floor.halfY());
        if (least > 0 && least < ENDLESS_FROM) {
            add(model(floor, pose, 1), pose, 1, color, Part.Role.FLOOR);
            return;
        }
        Point normal = pose.rotate(new Point(0, 0, 1));
        Pose underTarget = Pose.along(normal.times(normal.dot(pose.position())), normal);
        // Every row of a grid brings the same one.
        if (!endlessFloors.add(underTarget)) return;
        double reach = REACH * scene.camera().camDistance();
        add(model(new Geometry.Floor(1, 1), pose, 1), underTarget, reach, color, Part.Role.FLOOR);
    }

    private void add(Overlay overlay) {
        Pose pose = overlay.pose();
        List<Double> size = overlay.size();
        double first = size.isEmpty() ? 1 : size.getFirst();
        switch (overlay.kind()) {
            case SPHERE -> mark(overlay, model(new Geometry.Sphere(1), pose, first), first);
            case BOX -> mark(overlay, model(new Geometry.Box(first, size.get(1), size.get(2)), pose, 1), 1);
            case ARROW -> mark(overlay, Models.ARROW, first);
            case GHOST_GEOM -> mark(overlay, model(Objects.requireNonNull(overlay.mesh()), pose, first), first);
            case FRAME -> {
                for (Point axis : List.of(new Point(1, 0, 0), new Point(0, 1, 0), new Point(0, 0, 1))) {
                    var color = new Color(
                            axis.x(), axis.y(), axis.z(), overlay.color().alpha());
                    add(Models.ARROW, Pose.along(pose.position(), pose.rotate(axis)), first, color, Part.Role.GLASS);
                }
            }
            case TEXT -> {} // It is written on the finished picture.
        }
    }

    private void mark(Overlay overlay, Model model, double scale) {
        add(model, overlay.pose(), scale, overlay.color(), Part.Role.GLASS);
    }

    private void add(Model model, Pose pose, double scale, Color color, Part.Role role) {
        // A simulator that has diverged may have no place for a solid.
        if (color.alpha() > 0 && pose.rotate(pose.position()).isFinite()) {
            parts.add(new Part(model, pose, scale, Gamma.toLinear(color), role));
        }
    }

    private Model model(Geometry shape, Pose pose, double scale) {
        return models.of(shape, scale * lens.scale() / distance(pose));
    }

    private double distance(Pose pose) {
        return pose.position().minus(lens.eye()).length();
    }
}
