package dev.canter.backends.mujoco;

import dev.canter.backends.mujoco.binding.MjModel;
import dev.canter.backends.mujoco.binding.ModelArray;
import dev.canter.env.scene.Geometry;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** Converts a model's meshes and height fields to triangles for drawing, each on first use. */
final class MeshCache {
    private final MjModel model;
    private final Map<Integer, Geometry> meshes = new HashMap<>();
    private final Map<Integer, Geometry> heightFields = new HashMap<>();

    MeshCache(MjModel model) {
        this.model = model;
    }

    Geometry mesh(int mesh) {
        return meshes.computeIfAbsent(
                mesh,
                _ -> new Geometry.Mesh(
                        triples(ModelArray.MESH_VERT, ModelArray.MESH_VERTADR, ModelArray.MESH_VERTNUM, mesh)
                                .toArray(ValueLayout.JAVA_FLOAT),
                        triples(ModelArray.MESH_FACE, ModelArray.MESH_FACEADR, ModelArray.MESH_FACENUM, mesh)
                                .toArray(ValueLayout.JAVA_INT)));
    }

    Geometry heightField(int field) {
        return heightFields.computeIfAbsent(field, this::triangulate);
    }

    private MemorySegment triples(ModelArray values, ModelArray starts, ModelArray counts, int mesh) {
        long bytes = 3 * Float.BYTES;
        return model.array(values).asSlice(bytes * model.integer(starts, mesh), bytes * model.integer(counts, mesh));
    }

    /** In a height field, columns run along x and rows along y, and the stored heights are from 0 to 1. */
    private Geometry triangulate(int field) {
        int rows = model.integer(ModelArray.HFIELD_NROW, field);
        int columns = model.integer(ModelArray.HFIELD_NCOL, field);
        int first = model.integer(ModelArray.HFIELD_ADR, field);
        float[] positions = new float[3 * rows * columns];
        IntStream.Builder triangles = IntStream.builder();
        for (int point = 0; point < rows * columns; point++) {
            int row = point / columns;
            int column = point % columns;
            double[] unit = {
                2.0 * column / Math.max(1, columns - 1) - 1,
                2.0 * row / Math.max(1, rows - 1) - 1,
                model.number(ModelArray.HFIELD_DATA, first + point)
            };
            for (int i = 0; i < 3; i++) {
                positions[3 * point + i] = (float) (unit[i] * model.number(ModelArray.HFIELD_SIZE, 4 * field + i));
            }
            if (row == rows - 1 || column == columns - 1) continue;
            int across = point + columns + 1;
            IntStream.of(point, point + 1, across, point, across, across - 1).forEach(triangles);
        }
        return new Geometry.Mesh(positions, triangles.build().toArray());
    }
}
