package dev.canter.env.sim;

/**
 * Live poses and velocities of some bodies' origins, in the world's frame, as [rows, bodies, 3 or 4]. They always match
 * {@link Field#QPOS} and {@link Field#QVEL}.
 *
 * @param bodies the bodies' numbers, in the order in which the arrays hold them
 */
@SuppressWarnings("ArrayRecordComponent") // views, never compared
public record TrackedBodies(
        int[] bodies, double[] positions, double[] quaternions, double[] linearVelocities, double[] angularVelocities) {
    static TrackedBodies allocate(int[] bodies, int rows) {
        int count = Math.multiplyExact(rows, bodies.length);
        return new TrackedBodies(
                bodies.clone(),
                new double[3 * count],
                new double[4 * count],
                new double[3 * count],
                new double[3 * count]);
    }
}
