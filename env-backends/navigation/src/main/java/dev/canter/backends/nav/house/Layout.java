package dev.canter.backends.nav.house;

import dev.canter.backends.nav.mesh.Box;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** The rooms of a house and the doors between them. Only the plans of the boxes count. */
record Layout(List<Box> rooms, List<Box> doors) {
    /** Each room has its own half of every wall. */
    static final double HALF_WALL = 0.05;

    private static final double DOOR_MARGIN = 0.3;
    private static final double LEAST_SHARED_WALL = 1.8;
    private static final double LEAST_SIDE = 2.4;

    /** The share of openings that are as wide as their wall allows, as between a kitchen and a living room. */
    private static final double ARCHES = 0.35;

    private static final double WIDEST_ARCH = 2.4;

    /** The chance of a door between neighbours that are already joined. */
    private static final double LOOPS = 0.7;

    private record Opening(int one, int other, Box door) {}

    static Layout draw(RandomGenerator random) {
        int count = random.nextInt(4, 9);
        while (true) {
            List<Box> rooms = divide(random, count);
            if (rooms.stream().anyMatch(room -> Math.min(width(room), depth(room)) < LEAST_SIDE)) continue;
            Optional<List<Box>> doors = connect(random, rooms);
            if (doors.isPresent()) return new Layout(rooms, doors.get());
        }
    }

    static double width(Box box) {
        return box.maxX() - box.minX();
    }

    static double depth(Box box) {
        return box.maxZ() - box.minZ();
    }

    /** Cuts the largest room across until there are enough. They come largest first. */
    private static List<Box> divide(RandomGenerator random, int count) {
        double area = count * random.nextDouble(12, 17);
        double width = round(Math.sqrt(area * random.nextDouble(1, 1.7)));
        List<Box> rooms = new ArrayList<>(List.of(new Box(0, 0, 0, width, 0, round(area / width))));
        while (rooms.size() < count) {
            Box room = rooms.removeFirst();
            double share = random.nextDouble(0.36, 0.64);
            if (width(room) > depth(room)) {
                double x = round(room.minX() + share * width(room));
                rooms.add(new Box(room.minX(), 0, room.minZ(), x, 0, room.maxZ()));
                rooms.add(new Box(x, 0, room.minZ(), room.maxX(), 0, room.maxZ()));
            } else {
                double z = round(room.minZ() + share * depth(room));
                rooms.add(new Box(room.minX(), 0, room.minZ(), room.maxX(), 0, z));
                rooms.add(new Box(room.minX(), 0, z, room.maxX(), 0, room.maxZ()));
            }
            rooms.sort(Comparator.comparingDouble(each -> -width(each) * depth(each)));
        }
        return rooms;
    }

    /** The doors that join all rooms, and some more that make loops. */
    private static Optional<List<Box>> connect(RandomGenerator random, List<Box> rooms) {
        List<Opening> possible = new ArrayList<>();
        for (int one = 0; one < rooms.size(); one++) {
            for (int other = 0; other < rooms.size(); other++) {
                Optional<Box> door = door(random, rooms.get(one), rooms.get(other));
                if (door.isPresent()) possible.add(new Opening(one, other, door.get()));
            }
        }
        int[] parts = IntStream.range(0, rooms.size()).toArray();
        List<Box> doors = new ArrayList<>();
        while (!possible.isEmpty()) {
            Opening opening = possible.remove(random.nextInt(possible.size()));
            int kept = parts[opening.one()];
            int merged = parts[opening.other()];
            if (kept == merged && random.nextDouble() > LOOPS) continue;
            doors.add(opening.door());
            Arrays.setAll(parts, room -> parts[room] == merged ? kept : parts[room]);
        }
        return Arrays.stream(parts).distinct().count() == 1 ? Optional.of(doors) : Optional.empty();
    }

    /** One in the wall that ends the first room and begins the second, if they share enough of it. */
    private static Optional<Box> door(RandomGenerator random, Box before, Box after) {
        boolean east = before.maxX() == after.minX();
        if (!east && before.maxZ() != after.minZ()) return Optional.empty();
        double from = east ? Math.max(before.minZ(), after.minZ()) : Math.max(before.minX(), after.minX());
        double to = east ? Math.min(before.maxZ(), after.maxZ()) : Math.min(before.maxX(), after.maxX());
        if (to - from < LEAST_SHARED_WALL) return Optional.empty();
        double widest = Math.min(WIDEST_ARCH, to - from - 2 * DOOR_MARGIN);
        double span = round(random.nextDouble() < ARCHES ? widest : random.nextDouble(0.85, 1.24));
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
