package dev.canter.env.sim;

/** Rotations of vectors in flat arrays. The result may overwrite the vector. */
public final class Quaternions {
    private Quaternions() {}

    /** From the frame of the unit quaternion at {@code q} into the world's. */
    public static void rotate(double[] quaternions, int q, double[] vectors, int v, double[] out, int at) {
        turn(quaternions[q], quaternions, q, vectors, v, out, at);
    }

    /** From the world's frame into that of the unit quaternion at {@code q}. */
    public static void rotateBack(double[] quaternions, int q, double[] vectors, int v, double[] out, int at) {
        turn(-quaternions[q], quaternions, q, vectors, v, out, at);
    }

    private static void turn(double w, double[] quaternions, int q, double[] vectors, int v, double[] out, int at) {
        double qx = quaternions[q + 1];
        double qy = quaternions[q + 2];
        double qz = quaternions[q + 3];
        double x = vectors[v];
        double y = vectors[v + 1];
        double z = vectors[v + 2];
        double tx = 2 * (qy * z - qz * y);
        double ty = 2 * (qz * x - qx * z);
        double tz = 2 * (qx * y - qy * x);
        out[at] = x + w * tx + qy * tz - qz * ty;
        out[at + 1] = y + w * ty + qz * tx - qx * tz;
        out[at + 2] = z + w * tz + qx * ty - qy * tx;
    }
}
