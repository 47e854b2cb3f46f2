package dev.canter.backends.nav.house;

import dev.canter.backends.nav.mesh.Box;
import dev.canter.backends.nav.mesh.Material;
import dev.canter.backends.nav.mesh.MeshBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.random.RandomGenerator;

/** Puts furniture into one room, so that every door can still be reached. */
final class Furnisher {
    private static final double GANGWAY = 0.7;
    private static final double BEFORE_DOOR = 0.9;
    private static final int TRIES = 40;

    private final MeshBuilder mesh;
    private final RandomGenerator random;
    private final Box inside;
    private final List<Box> kept = new ArrayList<>();

    /** A piece whose back has its middle at a point, and which faces along a unit vector. */
    private record Placing(double x, double z, int outX, int outZ) {
        Box apply(Box local) {
            return Box.between(
                    x + outZ * local.minX() + outX * local.minZ(),
                    local.minY(),
                    z + outX * local.minX() + outZ * local.minZ(),
                    x + outZ * local.maxX() + outX * local.maxZ(),
                    local.maxY(),
                    z + outX * local.maxX() + outZ * local.maxZ());
        }
    }

    Furnisher(MeshBuilder mesh, RandomGenerator random, Box room, List<Box> doors) {
        this.mesh = mesh;
        this.random = random;
        inside = room.grown(-Layout.HALF_WALL);
        for (Box door : doors) {
            double x = Layout.width(door) < Layout.depth(door) ? BEFORE_DOOR : 0.2;
            double z = Layout.width(door) < Layout.depth(door) ? 0.2 : BEFORE_DOOR;
            kept.add(new Box(door.minX() - x, 0, door.minZ() - z, door.maxX() + x, 0, door.maxZ() + z));
        }
    }

    /** Leaves out a piece for which it finds no place. */
    void place(Furniture piece) {
        for (int attempt = 0; attempt < TRIES; attempt++) {
            Placing placing = draw(piece.standsFree());
            Box box = placing.apply(piece.bounds());
            if (!fits(box, piece.standsFree())) continue;
            kept.add(box.grown(GANGWAY));
            int first = mesh.vertices();
            int tint = Houses.vary(random, piece.colors());
            for (Furniture.Part part : piece.parts()) {
                mesh.use(Material.plain(part.color() == Furniture.TINTED ? tint : part.color()))
                        .box(placing.apply(part.box()));
            }
            mesh.name(piece.name().toLowerCase(Locale.ROOT), first);
            return;
        }
    }

    private Placing draw(boolean free) {
        double x = random.nextDouble(inside.minX(), inside.maxX());
        double z = random.nextDouble(inside.minZ(), inside.maxZ());
        return switch (random.nextInt(4)) {
            case 0 -> new Placing(free ? x : inside.minX(), z, 1, 0);
            case 1 -> new Placing(free ? x : inside.maxX(), z, -1, 0);
            case 2 -> new Placing(x, free ? z : inside.minZ(), 0, 1);
            default -> new Placing(x, free ? z : inside.maxZ(), 0, -1);
        };
    }

    private boolean fits(Box box, boolean free) {
        double west = box.minX() - inside.minX();
        double east = inside.maxX() - box.maxX();
        double north = box.minZ() - inside.minZ();
        double south = inside.maxZ() - box.maxZ();
        double nearest = Math.min(Math.min(west, east), Math.min(north, south));
        return nearest >= (free ? GANGWAY : -1e-9)
                && Math.max(west, east) >= GANGWAY
                && Math.max(north, south) >= GANGWAY
                && kept.stream().noneMatch(box::overlapsInPlan);
    }
}
