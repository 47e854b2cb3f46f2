package dev.canter.backends.nav.house;

import dev.canter.backends.nav.mesh.Box;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The kinds of furniture. Each has a list of possible colours, and boxes given as ranges of x, y and z in centimetres.
 * x runs across the piece from its middle, y upwards, and z outwards from its back.
 */
enum Furniture {
    CHAIR(
            List.of(0xd9a521, 0xe0b040, 0xc98a1b),
            tinted(-23, 23, 42, 48, 0, 46),
            tinted(-23, 23, 48, 95, 0, 5),
            legs(23, 46, 42)),
    BED(
            List.of(0x3a62b0, 0x4f7fc4, 0x2f4f94),
            tinted(-75, 75, 22, 55, 6, 200),
            colored(Colors.WOOD, -75, 75, 0, 22, 6, 200),
            colored(Colors.WOOD, -75, 75, 0, 100, 0, 6),
            colored(Colors.WHITE, -65, -8, 55, 66, 12, 48),
            colored(Colors.WHITE, 8, 65, 55, 66, 12, 48)),
    PLANT(
            List.of(0x2f9a3c, 0x3fae4a, 0x27833a),
            colored(0x9c5530, -15, 15, 0, 35, 12, 42),
            tinted(-27, 27, 50, 90, 0, 54),
            tinted(-18, 18, 35, 115, 9, 45),
            tinted(-8, 8, 115, 135, 19, 35)),
    TOILET(
            List.of(0xf7f9fb, 0xeef6fb),
            tinted(-22, 22, 30, 82, 0, 20),
            tinted(-13, 13, 0, 30, 5, 58),
            tinted(-20, 20, 30, 43, 20, 68)),
    TV_MONITOR(
            List.of(0x101218, 0x181a20),
            colored(Colors.WOOD, -60, 60, 0, 45, 0, 40),
            tinted(-12, 12, 45, 55, 14, 26),
            tinted(-55, 55, 55, 120, 17, 23)),
    SOFA(
            List.of(0xb03a38, 0xc24d44, 0x9c2f3e),
            tinted(-78, 78, 0, 42, 22, 88),
            tinted(-78, 78, 0, 85, 0, 22),
            tinted(-96, -78, 0, 62, 0, 88),
            tinted(78, 96, 0, 62, 0, 88)),
    TABLE(Colors.WOODS, tinted(-60, 60, 70, 75, 0, 75), legs(58, 75, 70)),
    DESK(Colors.WOODS, tinted(-62, 62, 70, 75, 0, 60), tinted(-62, -22, 0, 70, 0, 58), tinted(58, 62, 0, 70, 0, 58)),
    WARDROBE(
            Colors.WOODS,
            tinted(-55, -1, 0, 200, 0, 55),
            tinted(1, 55, 0, 200, 0, 55),
            colored(0x4a3828, -1, 1, 0, 200, 0, 53)),
    SHELF(
            Colors.WOODS,
            tinted(-45, 45, 0, 180, 0, 30),
            colored(0x5d6b70, -40, 40, 45, 80, 30, 31),
            colored(0x70605d, -40, 40, 90, 125, 30, 31),
            colored(0x666b58, -40, 40, 135, 170, 30, 31)),
    COUNTER(List.of(0xa9a49a, 0x8f9496), tinted(-90, 90, 0, 86, 0, 57), colored(0x66625e, -90, 90, 86, 90, 0, 60)),
    SINK(List.of(0x8f9496, 0xa08e78), tinted(-32, 32, 0, 78, 0, 45), colored(0xc9d2d6, -32, 32, 78, 86, 0, 47));

    /** A box with a colour of its own, or {@link #TINTED}. */
    record Part(Box box, int color) {}

    /** Marks a part that takes the colour chosen for its piece. */
    static final int TINTED = -1;

    private static final class Colors {
        static final int WOOD = 0x7d5b3c;
        static final int WHITE = 0xe4e0d6;
        static final List<Integer> WOODS = List.of(WOOD, 0x96734d, 0x66492f);
    }

    @SuppressWarnings("ImmutableEnumChecker") // unmodifiable
    private final List<Integer> colors;

    @SuppressWarnings("ImmutableEnumChecker") // unmodifiable
    private final List<Part> parts;

    Furniture(List<Integer> colors, Part[]... parts) {
        this.colors = colors;
        this.parts = Stream.of(parts).flatMap(Stream::of).toList();
    }

    List<Integer> colors() {
        return colors;
    }

    List<Part> parts() {
        return parts;
    }

    Box bounds() {
        return parts.stream().map(Part::box).reduce(Box.EMPTY, Box::join);
    }

    boolean standsFree() {
        return this == CHAIR || this == TABLE;
    }

    private static Part[] tinted(int fromX, int toX, int fromY, int toY, int fromZ, int toZ) {
        return colored(TINTED, fromX, toX, fromY, toY, fromZ, toZ);
    }

    private static Part[] colored(int color, int fromX, int toX, int fromY, int toY, int fromZ, int toZ) {
        var box = new Box(fromX / 100.0, fromY / 100.0, fromZ / 100.0, toX / 100.0, toY / 100.0, toZ / 100.0);
        return new Part[] {new Part(box, color)};
    }

    private static Part[] legs(int halfWidth, int depth, int height) {
        List<Part> legs = new ArrayList<>();
        for (int x : new int[] {-halfWidth, halfWidth - 5}) {
            for (int z : new int[] {0, depth - 5}) legs.addAll(List.of(tinted(x, x + 5, 0, height, z, z + 5)));
        }
        return legs.toArray(Part[]::new);
    }
}
