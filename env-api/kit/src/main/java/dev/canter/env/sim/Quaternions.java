package dev.canter.env.sim;

/** Rotates vectors that lie in flat arrays. Each array is followed by an offset, and the output may be the input. */
public final class Quaternions {
    private Quaternions() {}

    /** Rotates a vector from the frame of a unit quaternion into the world's frame. */
    public static void rotate(double[] quaternions, int q, double[] vectors, int v, double[] out, int at) {
        turn(quaternions[q], quaternions, q, vectors, v, out, at);
    }

    /** Rotates a vector from the world's frame into the frame of a unit quaternion. */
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
