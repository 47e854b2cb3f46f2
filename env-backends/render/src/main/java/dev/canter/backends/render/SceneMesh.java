package dev.canter.backends.render;

import dev.canter.env.scene.Point;
import dev.canter.env.scene.Pose;
import java.util.Arrays;
import java.util.List;

/**
 * The triangles of all model instances of one image, in world coordinates and in the order of drawing. The arrays are
 * reused from one image to the next.
 */
final class SceneMesh {
    float[] positions = new float[0];
    float[] normals = new float[0];
    int[] corners = new int[0];
    private int[] owners = new int[0];
    private ModelInstance[] instances = new ModelInstance[0];
    private int[] firstTriangles = {0};
    private int vertices;

    void fill(List<ModelInstance> inOrder) {
        instances = inOrder.toArray(new ModelInstance[0]);
        firstTriangles = new int[instances.length + 1];
        int values = 0;
        for (int i = 0; i < instances.length; i++) {
            firstTriangles[i + 1] = firstTriangles[i] + instances[i].model().corners().length / 3;
            values += instances[i].model().positions().length;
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
        for (int i = 0; i < instances.length; i++) append(i);
    }

    int vertices() {
        return vertices;
    }

    int triangles() {
        return firstTriangles[instances.length];
    }

    int instances() {
        return instances.length;
    }

    /** The index of the first instance that has this role or a later one. */
    int firstInstance(ModelInstance.Role role) {
        int instance = 0;
        while (instance < instances.length && instances[instance].role().compareTo(role) < 0) instance++;
        return instance;
    }

    int firstTriangle(int instance) {
        return firstTriangles[instance];
    }

    /** The instance that a triangle belongs to. */
    ModelInstance owner(int triangle) {
        return instances[owners[triangle]];
    }

    private void append(int number) {
        ModelInstance instance = instances[number];
        TriangleModel model = instance.model();
        Arrays.fill(owners, firstTriangles[number], firstTriangles[number + 1], number);
        for (int i = 0; i < model.corners().length; i++) {
            corners[3 * firstTriangles[number] + i] = vertices + model.corners()[i];
        }
        Pose pose = instance.pose();
        Point origin = pose.position();
        for (int vertex = 0; vertex < model.positions().length / 3; vertex++, vertices++) {
            Point offset = pose.rotate(TriangleModel.get(model.positions(), vertex));
            TriangleModel.put(positions, vertices, origin.plus(offset.times(instance.scale())));
            TriangleModel.put(normals, vertices, pose.rotate(TriangleModel.get(model.normals(), vertex)));
        }
    }
}
