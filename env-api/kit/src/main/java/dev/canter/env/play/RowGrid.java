package dev.canter.env.play;

import dev.canter.common.validation.Problems;
import dev.canter.env.scene.Point;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Places {@code count} rows of an environment on a nearly square grid, {@code spacing} metres apart. */
record RowGrid(int count, double spacing) {
    RowGrid {
        new Problems().atLeast("rows", count, 1).positive("spacing", spacing).throwIfAny();
    }

    int sizeX() {
        return (int) Math.ceil(Math.sqrt(count));
    }

    int sizeY() {
        return (count + sizeX() - 1) / sizeX();
    }

    Point offset(int row) {
        int line = Objects.checkIndex(row, count) / sizeY();
        return new Point(line * spacing, row % sizeY() * spacing, 0);
    }

    Point center() {
        return new Point(offset(count - 1).x() / 2, (sizeY() - 1) * spacing / 2, 0);
    }

    /** All rows, starting with the one nearest to {@code point}. */
    List<Integer> byDistanceFrom(Point point) {
        return IntStream.range(0, count)
                .boxed()
                .sorted(Comparator.comparingDouble(
                        row -> offset(row).minus(point).length()))
                .toList();
    }
}
