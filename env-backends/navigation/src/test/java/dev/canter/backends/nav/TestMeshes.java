package dev.canter.backends.nav;

import dev.canter.backends.nav.floor.AgentBody;
import dev.canter.backends.nav.mesh.Box;
import dev.canter.backends.nav.mesh.Material;
import dev.canter.backends.nav.mesh.Mesh;
import dev.canter.backends.nav.mesh.MeshBuilder;
import dev.canter.env.scene.Point;
import dev.canter.env.settings.Binder;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToIntFunction;

/** Meshes whose answers are known. */
public final class TestMeshes {
    public static final AgentBody BODY = Binder.defaults(AgentBody.class);

    private TestMeshes() {}

    /** A floor from the origin to (width, depth), with walls just outside it. */
    public static MeshBuilder walled(double width, double depth) {
        return new MeshBuilder()
                .use(Material.plain(0x808080))
                .box(new Box(0, -0.1, 0, width, 0, depth))
                .box(new Box(-0.1, 0, 0, 0, 2.5, depth))
                .box(new Box(width, 0, 0, width + 0.1, 2.5, depth))
                .box(new Box(0, 0, -0.1, width, 2.5, 0))
                .box(new Box(0, 0, depth, width, 2.5, depth + 0.1));
    }

    /** Ten by eight metres. A thin wall at x = 5 leaves a way round beyond z = 6, and a closet has no door. */
    public static Mesh partitioned() {
        return walled(10, 8)
                .box(new Box(4.99, 0, 0, 5.01, 2.5, 6))
                .box(new Box(8, 0, 6, 10, 2.5, 6.1))
                .box(new Box(8, 0, 6, 8.1, 2.5, 8))
                .build();
    }

    /** The mesh turned left about the origin. */
    public static Mesh turned(Mesh mesh, double angle) {
        var turned = new MeshBuilder().use(Material.plain(0x808080));
        for (int at = 0; at < mesh.positions().length; at += 3) {
            Point point =
                    turned(new Point(mesh.positions()[at], mesh.positions()[at + 1], mesh.positions()[at + 2]), angle);
            turned.vertex(point.x(), point.y(), point.z());
        }
        for (int at = 0; at < mesh.corners().length; at += 3) {
            turned.triangle(mesh.corners()[at], mesh.corners()[at + 1], mesh.corners()[at + 2]);
        }
        return turned.build();
    }

    public static Point turned(Point point, double angle) {
        return new Point(
                Math.cos(angle) * point.x() + Math.sin(angle) * point.z(),
                point.y(),
                Math.cos(angle) * point.z() - Math.sin(angle) * point.x());
    }

    /** As a scanner would give it: every triangle cut to a longest side, and every vertex a little off. */
    public static Mesh scanned(Mesh mesh, double side, double noise) {
        var scan = new MeshBuilder().use(Material.plain(0xb0b0b0));
        Map<Point, Integer> vertices = new HashMap<>();
        ToIntFunction<Point> vertex = point -> vertices.computeIfAbsent(
                point,
                _ -> scan.vertex(
                        point.x() + noise * Math.sin(23 * point.z() + 7 * point.y()),
                        point.y() + noise * Math.sin(19 * point.x() + 11 * point.z()),
                        point.z() + noise * Math.sin(29 * point.x() + 5 * point.y())));
        for (int triangle = 0; triangle < mesh.triangles(); triangle++) {
            cut(scan, vertex, side, corner(mesh, triangle, 0), corner(mesh, triangle, 1), corner(mesh, triangle, 2));
        }
        return scan.build();
    }

    private static void cut(MeshBuilder scan, ToIntFunction<Point> vertex, double side, Point a, Point b, Point c) {
        double first = a.minus(b).length();
        if (b.minus(c).length() > first + 1e-9 || c.minus(a).length() > first + 1e-9) {
            cut(scan, vertex, side, b, c, a);
        } else if (first <= side) {
            scan.triangle(vertex.applyAsInt(a), vertex.applyAsInt(b), vertex.applyAsInt(c));
        } else {
            Point middle = a.plus(b).times(0.5);
            cut(scan, vertex, side, a, middle, c);
            cut(scan, vertex, side, middle, b, c);
        }
    }

    private static Point corner(Mesh mesh, int triangle, int corner) {
        return new Point(mesh.at(triangle, corner, 0), mesh.at(triangle, corner, 1), mesh.at(triangle, corner, 2));
    }
}
