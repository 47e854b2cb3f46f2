package dev.canter.backends.render;

import dev.canter.env.scene.Point;
import dev.canter.env.scene.Pose;
import java.util.Arrays;
import java.util.List;

/** The triangles of all parts of a picture, in one set of arrays, in the order of the parts. */
final class Geometry {
    float[] positions = new float[0];
    float[] normals = new float[0];
    int[] corners = new int[0];
    private int[] owners = new int[0];
    private Part[] parts = new Part[0];
    private int[] firstTriangles = {0};
    private int vertices;

    void fill(List<Part> inOrder) {
        parts = inOrder.toArray(new Part[0]);
        firstTriangles = new int[parts.length + 1];
        int values = 0;
        for (int i = 0; i < parts.length; i++) {
            firstTriangles[i + 1] = firstTriangles[i] + parts[i].model().corners().length / 3;
            values += parts[i].model().positions().length;
        }
        if (positions.length < values) {
            positions = new float[values + values / 4];
            normals = new float[positions.length];
        }
        if (owners.length < triangles()) {
            owners = new int[triangles() + triangles() / 4];
            corners = new int[3 * owners.length];
        }
        vertices = 0;
        for (int i = 0; i < parts.length; i++) place(i);
    }

    int vertices() {
        return vertices;
    }

    int triangles() {
        return firstTriangles[parts.length];
    }

    int parts() {
        return parts.length;
    }

    /** The first part of this role or a later one. */
    int firstPart(Part.Role role) {
        int part = 0;
        while (part < parts.length && parts[part].role().compareTo(role) < 0) part++;
        return part;
    }

    int firstTriangle(int part) {
        return firstTriangles[part];
    }

    Part owner(int triangle) {
        return parts[owners[triangle]];
    }

    private void place(int number) {
        Part part = parts[number];
        Model model = part.model();
        Arrays.fill(owners, firstTriangles[number], firstTriangles[number + 1], number);
        for (int i = 0; i < model.corners().length; i++) {
            corners[3 * firstTriangles[number] + i] = vertices + model.corners()[i];
        }
        Pose pose = part.pose();
        Point origin = pose.position();
        for (int vertex = 0; vertex < model.positions().length / 3; vertex++, vertices++) {
            Point offset = pose.rotate(Model.get(model.positions(), vertex));
            Model.put(positions, vertices, origin.plus(offset.times(part.scale())));
            Model.put(normals, vertices, pose.rotate(Model.get(model.normals(), vertex)));
        }
    }
}
