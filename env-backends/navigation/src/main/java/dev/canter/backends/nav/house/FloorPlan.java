package dev.canter.backends.nav.house;

import dev.canter.backends.nav.mesh.Box;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** The rooms of a generated house, largest first, and the doors between them. The heights of the boxes are unused. */
record FloorPlan(List<Box> rooms, List<Box> doors) {
    /** Each room has its own half of every wall. */
    static final double HALF_WALL = 0.05;

    private static final double DOOR_MARGIN = 0.3;
    private static final double MIN_SHARED_WALL = 1.8;
    private static final double MIN_SIDE = 2.4;

    /** The chance that an opening is a wide arch, as between a kitchen and a living room. */
    private static final double ARCH_CHANCE = 0.35;

    private static final double WIDEST_ARCH = 2.4;

    /** The chance of a door between two adjacent rooms that are already connected through others. */
    private static final double LOOP_CHANCE = 0.7;

    private record Opening(int one, int other, Box door) {}

    static FloorPlan sample(RandomGenerator random) {
        int count = random.nextInt(4, 9);
        while (true) {
            List<Box> rooms = divide(random, count);
            if (rooms.stream().anyMatch(room -> Math.min(room.width(), room.depth()) < MIN_SIDE)) continue;
            Optional<List<Box>> doors = connect(random, rooms);
            if (doors.isPresent()) return new FloorPlan(rooms, doors.get());
        }
    }

    /** Starts with one rectangle, and splits the largest room in two until there are enough. */
    private static List<Box> divide(RandomGenerator random, int count) {
        double area = count * random.nextDouble(12, 17);
        double width = round(Math.sqrt(area * random.nextDouble(1, 1.7)));
        List<Box> rooms = new ArrayList<>(List.of(new Box(0, 0, 0, width, 0, round(area / width))));
        while (rooms.size() < count) {
            Box room = rooms.removeFirst();
            double fraction = random.nextDouble(0.36, 0.64);
            if (room.width() > room.depth()) {
                double x = round(room.minX() + fraction * room.width());
                rooms.add(new Box(room.minX(), 0, room.minZ(), x, 0, room.maxZ()));
                rooms.add(new Box(x, 0, room.minZ(), room.maxX(), 0, room.maxZ()));
            } else {
                double z = round(room.minZ() + fraction * room.depth());
                rooms.add(new Box(room.minX(), 0, room.minZ(), room.maxX(), 0, z));
                rooms.add(new Box(room.minX(), 0, z, room.maxX(), 0, room.maxZ()));
            }
            rooms.sort(Comparator.comparingDouble(each -> -each.width() * each.depth()));
        }
        return rooms;
    }

    /** Random doors that connect all rooms, and some more that form loops. Empty if the rooms cannot be connected. */
    private static Optional<List<Box>> connect(RandomGenerator random, List<Box> rooms) {
        List<Opening> possible = new ArrayList<>();
        for (int one = 0; one < rooms.size(); one++) {
            for (int other = 0; other < rooms.size(); other++) {
                Optional<Box> door = door(random, rooms.get(one), rooms.get(other));
                if (door.isPresent()) possible.add(new Opening(one, other, door.get()));
            }
        }
        int[] component = IntStream.range(0, rooms.size()).toArray();
        List<Box> doors = new ArrayList<>();
        while (!possible.isEmpty()) {
            Opening opening = possible.remove(random.nextInt(possible.size()));
            int kept = component[opening.one()];
            int merged = component[opening.other()];
            if (kept == merged && random.nextDouble() > LOOP_CHANCE) continue;
            doors.add(opening.door());
            Arrays.setAll(component, room -> component[room] == merged ? kept : component[room]);
        }
        return Arrays.stream(component).distinct().count() == 1 ? Optional.of(doors) : Optional.empty();
    }

    /** A door in the wall at which {@code before} ends and {@code after} begins, if they share enough of one. */
    private static Optional<Box> door(RandomGenerator random, Box before, Box after) {
        boolean east = before.maxX() == after.minX();
        if (!east && before.maxZ() != after.minZ()) return Optional.empty();
        double from = east ? Math.max(before.minZ(), after.minZ()) : Math.max(before.minX(), after.minX());
        double to = east ? Math.min(before.maxZ(), after.maxZ()) : Math.min(before.maxX(), after.maxX());
        if (to - from < MIN_SHARED_WALL) return Optional.empty();
        double widest = Math.min(WIDEST_ARCH, to - from - 2 * DOOR_MARGIN);
        double span = round(random.nextDouble() < ARCH_CHANCE ? widest : random.nextDouble(0.85, 1.24));
        double start = round(from + DOOR_MARGIN + random.nextDouble() * (to - from - 2 * DOOR_MARGIN - span));
        double wall = east ? after.minX() : after.minZ();
        return Optional.of(
                east
                        ? new Box(wall - HALF_WALL, 0, start, wall + HALF_WALL, 0, start + span)
                        : new Box(start, 0, wall - HALF_WALL, start + span, 0, wall + HALF_WALL));
    }

    private static double round(double metres) {
        return Math.round(10 * metres) / 10.0;
    }
}
