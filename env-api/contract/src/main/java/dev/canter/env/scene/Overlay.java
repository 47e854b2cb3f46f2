package dev.canter.env.scene;

import dev.canter.common.validation.Problems;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * A marker that is drawn among the solids, such as a target, a command or a contact. It casts no shadow.
 *
 * @param pose in the coordinates of its row
 * @param size a radius, half-extents, a length or a scale, depending on the {@link Kind}
 * @param mesh the shape for {@link Kind#GHOST_GEOM}, and otherwise null
 * @param text the text for {@link Kind#TEXT}, and otherwise null
 */
public record Overlay(
        Kind kind,
        Pose pose,
        List<Double> size,
        Color color,
        @Nullable Geometry mesh,
        @Nullable String text) {
    public static final Color DEFAULT_COLOR = new Color(1, 0.2, 0.2, 0.5);

    /** What is drawn, and what its size means. */
    public enum Kind {
        SPHERE(1, 1, "one radius"),
        BOX(3, 3, "three half-extents"),
        /** Axes x, y and z in red, green and blue. */
        FRAME(1, 1, "one axis length"),
        /** An arrow along its own +z. */
        ARROW(1, 1, "one length"),
        GHOST_GEOM(0, 1, "empty, or one scale"),
        TEXT(0, 0, "empty");

        private final int fewest;
        private final int most;
        private final String sizes;

        Kind(int fewest, int most, String sizes) {
            this.fewest = fewest;
            this.most = most;
            this.sizes = sizes;
        }
    }

    public Overlay {
        size = List.copyOf(size);
        String name = "the " + kind.name().toLowerCase(Locale.ROOT) + " overlay's ";
        double norm = Math.hypot(pose.qw(), new Point(pose.qx(), pose.qy(), pose.qz()).length());
        boolean inRange = DoubleStream.of(color.red(), color.green(), color.blue(), color.alpha())
                .allMatch(part -> part >= 0 && part <= 1);
        var problems = new Problems()
                .require(pose.position().isFinite(), name + "position", pose.position(), "finite")
                .require(Math.abs(norm - 1) <= 1e-3, name + "quaternion's length", norm, "1")
                .require(size.size() >= kind.fewest && size.size() <= kind.most, name + "size", size, kind.sizes)
                .require(inRange, name + "colour", color, "from 0 to 1 in each part");
        for (double value : size) problems.positive(name + "size", value);
        if ((mesh != null) != (kind == Kind.GHOST_GEOM)) {
            problems.add("a ghost_geom overlay needs a mesh, and no other kind takes one");
        }
        if ((text != null) != (kind == Kind.TEXT)) {
            problems.add("a text overlay needs a text, and no other kind takes one");
        }
        problems.throwIfAny();
    }

    public static Overlay sphere(Point center, double radius) {
        return plain(Kind.SPHERE, Pose.at(center.x(), center.y(), center.z()), List.of(radius));
    }

    public static Overlay box(Pose pose, double halfX, double halfY, double halfZ) {
        return plain(Kind.BOX, pose, List.of(halfX, halfY, halfZ));
    }

    public static Overlay frame(Pose pose, double axisLength) {
        return plain(Kind.FRAME, pose, List.of(axisLength));
    }

    public static Overlay arrow(Pose pose, double length) {
        return plain(Kind.ARROW, pose, List.of(length));
    }

    /** An arrow as long as {@code vector}, which must not be zero. */
    public static Overlay arrow(Point from, Point vector) {
        return arrow(Pose.along(from, vector), vector.length());
    }

    public static Overlay ghost(Pose pose, Geometry mesh, double scale) {
        return new Overlay(Kind.GHOST_GEOM, pose, List.of(scale), DEFAULT_COLOR, mesh, null);
    }

    /** A label that is centred on a point, upright, and of the same size at any distance. */
    public static Overlay text(Point at, String text) {
        return new Overlay(Kind.TEXT, Pose.at(at.x(), at.y(), at.z()), List.of(), DEFAULT_COLOR, null, text);
    }

    public Overlay colored(Color other) {
        return new Overlay(kind, pose, size, other, mesh, text);
    }

    public Overlay shifted(Point by) {
        return new Overlay(kind, pose.shifted(by), size, color, mesh, text);
    }

    private static Overlay plain(Kind kind, Pose pose, List<Double> size) {
        return new Overlay(kind, pose, size, DEFAULT_COLOR, null, null);
    }
}
