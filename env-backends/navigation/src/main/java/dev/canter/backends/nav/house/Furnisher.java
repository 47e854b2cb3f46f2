package dev.canter.backends.nav.house;

import dev.canter.backends.nav.mesh.Box;
import dev.canter.backends.nav.mesh.Material;
import dev.canter.backends.nav.mesh.MeshBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.random.RandomGenerator;

/** Places furniture at random in one room, with enough space left to reach every door. */
final class Furnisher {
    /** The metres kept free around each piece. */
    private static final double CLEARANCE = 0.7;

    private static final double DOOR_CLEARANCE = 0.9;
    private static final int TRIES = 40;

    private final MeshBuilder mesh;
    private final RandomGenerator random;
    private final Box inside;
    /** The areas that no further piece may overlap. */
    private final List<Box> reserved = new ArrayList<>();

    /** The position of the middle of a piece's back, and the unit vector that the piece faces along. */
    private record Placement(double x, double z, int outX, int outZ) {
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
        inside = room.grown(-FloorPlan.HALF_WALL);
        for (Box door : doors) {
            double x = door.width() < door.depth() ? DOOR_CLEARANCE : 0.2;
            double z = door.width() < door.depth() ? 0.2 : DOOR_CLEARANCE;
            reserved.add(new Box(door.minX() - x, 0, door.minZ() - z, door.maxX() + x, 0, door.maxZ() + z));
        }
    }

    /** Adds a piece to the mesh, unless no free place is found for it. */
    void place(Furniture piece) {
        for (int attempt = 0; attempt < TRIES; attempt++) {
            Placement placement = randomPlacement(piece.standsFree());
            Box box = placement.apply(piece.bounds());
            if (!fits(box, piece.standsFree())) continue;
            reserved.add(box.grown(CLEARANCE));
            int first = mesh.vertices();
            int tint = HouseGenerator.vary(random, piece.colors());
            for (Furniture.Part part : piece.parts()) {
                mesh.use(Material.plain(part.color() == Furniture.TINTED ? tint : part.color()))
                        .box(placement.apply(part.box()));
            }
            mesh.name(piece.name().toLowerCase(Locale.ROOT), first);
            return;
        }
    }

    /** A random position and direction. A piece that is not free-standing has its back to a wall. */
    private Placement randomPlacement(boolean freeStanding) {
        double x = random.nextDouble(inside.minX(), inside.maxX());
        double z = random.nextDouble(inside.minZ(), inside.maxZ());
        return switch (random.nextInt(4)) {
            case 0 -> new Placement(freeStanding ? x : inside.minX(), z, 1, 0);
            case 1 -> new Placement(freeStanding ? x : inside.maxX(), z, -1, 0);
            case 2 -> new Placement(x, freeStanding ? z : inside.minZ(), 0, 1);
            default -> new Placement(x, freeStanding ? z : inside.maxZ(), 0, -1);
        };
    }

    private boolean fits(Box box, boolean freeStanding) {
        double west = box.minX() - inside.minX();
        double east = inside.maxX() - box.maxX();
        double north = box.minZ() - inside.minZ();
        double south = inside.maxZ() - box.maxZ();
        double nearest = Math.min(Math.min(west, east), Math.min(north, south));
        return nearest >= (freeStanding ? CLEARANCE : -1e-9)
                && Math.max(west, east) >= CLEARANCE
                && Math.max(north, south) >= CLEARANCE
                && reserved.stream().noneMatch(box::overlapsFromAbove);
    }
}
