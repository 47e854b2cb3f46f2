package dev.canter.backends.nav.episodes;

import dev.canter.env.EnvOptions;
import java.util.stream.IntStream;

/**
 * Shares scenes out among the rows of a rank, so that each row loads few. With more rows than scenes, each row has one
 * and the scenes are used evenly. Every rank has all scenes, dealt differently.
 */
public record SceneAssignment(int scenes, EnvOptions options) {
    /** The scenes of a row. Without knowing how many rows there are, it has all. */
    public int[] hand(int row) {
        int rows = options.rowsPerRank();
        if (rows == 0) return IntStream.range(0, scenes).toArray();
        long key = Shuffle.mix(options.seed()) + row / rows;
        return IntStream.iterate(row % rows % scenes, place -> place < scenes, place -> place + Math.min(rows, scenes))
                .map(place -> Shuffle.at(place, scenes, key))
                .sorted()
                .toArray();
    }
}
