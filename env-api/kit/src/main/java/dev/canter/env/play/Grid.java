package dev.canter.env.play;

import dev.canter.common.internal.Problems;
import dev.canter.env.scene.Point;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Lays {@code count} rows out in a near square. */
record Grid(int count, double spacing) {
    Grid {
        new Problems().atLeast("rows", count, 1).positive("spacing", spacing).throwIfAny();
    }

    /** The lines of the grid, which follow each other along x. */
    int lines() {
        return (int) Math.ceil(Math.sqrt(count));
    }

    /** The places in a line, which follow each other along y. */
    int columns() {
        return Math.ceilDiv(count, lines());
    }

    Point shift(int row) {
        int line = Objects.checkIndex(row, count) / columns();
        return new Point(line * spacing, row % columns() * spacing, 0);
    }

    Point center() {
        return new Point(shift(count - 1).x() / 2, (columns() - 1) * spacing / 2, 0);
    }

    /** Every row, starting with the one nearest to {@code point}. */
    List<Integer> nearest(Point point) {
        return IntStream.range(0, count)
                .boxed()
                .sorted(Comparator.comparingDouble(
                        row -> shift(row).minus(point).length()))
                .toList();
    }
}
