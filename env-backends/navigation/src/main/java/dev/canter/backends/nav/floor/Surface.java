package dev.canter.backends.nav.floor;

import dev.canter.backends.nav.mesh.Mesh;
import java.util.BitSet;
import java.util.stream.IntStream;

/** The walkable cells of a mesh in their islands, and which of the islands episodes are drawn on. */
final class Surface {
    /** Square metres. Less is the top of a cupboard, or the inside of one. */
    private static final double LEAST_AREA = 1;

    /** The radius of the smallest island on which episodes are drawn, as in Habitat. */
    private static final double LEAST_RADIUS = 1.5;

    private final Grid grid;
    private final Islands islands;
    private final BitSet forEpisodes = new BitSet();
    private final double cellArea;

    Surface(Mesh mesh, Body body) {
        cellArea = body.cellSize() * body.cellSize();
        var survey = new WalkableCells(mesh, body);
        Grid all = survey.walkable();
        var parts = new Islands(all);
        grid = all.keep(cell -> parts.of(cell).cells() * body.cellSize() * body.cellSize() >= LEAST_AREA);
        islands = new Islands(grid);
        large().forEach(forEpisodes::set);
        forEpisodes.andNot(new RoofFinder(survey, grid, islands).among(forEpisodes));
        if (forEpisodes.cardinality() > 1) leaveOutInsides(mesh, body);
    }

    /** If all islands seem to be inside solids, the scene is a room whose walls face outwards, and they stay. */
    private void leaveOutInsides(Mesh mesh, Body body) {
        var inside = new BitSet();
        forEpisodes.stream()
                .filter(island -> isInsideSolid(mesh, body, islands.get(island).firstCell()))
                .forEach(inside::set);
        if (!inside.equals(forEpisodes)) forEpisodes.andNot(inside);
    }

    private boolean isInsideSolid(Mesh mesh, Body body, int cell) {
        // Odd fractions keep the rays off the edges of triangles.
        return Solids.contain(
                mesh,
                grid.plan().worldX(grid.x(cell) + 0.4371),
                grid.height(cell) + 0.6113 * body.height(),
                grid.plan().worldZ(grid.z(cell) + 0.5827));
    }

    Grid grid() {
        return grid;
    }

    Islands islands() {
        return islands;
    }

    boolean isForEpisodes(int cell) {
        return forEpisodes.get(islands.number(cell));
    }

    /** Of the islands that episodes are drawn on, in square metres. */
    double episodeArea() {
        return area(forEpisodes.stream());
    }

    /** Of the islands that are large enough for episodes, but are roofs, or tops or insides of solids. */
    double leftOutArea() {
        return area(large().filter(island -> !forEpisodes.get(island)));
    }

    private IntStream large() {
        return IntStream.range(0, islands.count())
                .filter(island -> islands.get(island).radius() >= LEAST_RADIUS);
    }

    private double area(IntStream some) {
        return some.map(island -> islands.get(island).cells()).sum() * cellArea;
    }
}
