package dev.canter.backends.nav.episodes;

import dev.canter.env.EnvOptions;
import java.util.stream.IntStream;

/**
 * Divides the scenes among the rows of a rank, so that each row loads few of them. With more rows than scenes, each row
 * has one and the scenes are used evenly. Every rank has all scenes, divided differently.
 */
public record SceneAssignment(int scenes, EnvOptions options) {
    /** The indices of a row's scenes. If the number of rows is unknown, each row has all scenes. */
    public int[] scenesOf(int row) {
        int rows = options.rowsPerRank();
        if (rows == 0) return IntStream.range(0, scenes).toArray();
        long key = Shuffle.mix(options.seed()) + row / rows;
        return IntStream.iterate(row % rows % scenes, i -> i < scenes, i -> i + Math.min(rows, scenes))
                .map(i -> Shuffle.at(i, scenes, key))
                .sorted()
                .toArray();
    }
}
