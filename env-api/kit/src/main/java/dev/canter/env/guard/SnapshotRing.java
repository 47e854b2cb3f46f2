package dev.canter.env.guard;

import dev.canter.common.BadInputException;
import dev.canter.env.VectorEnv;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.SimBackend;
import dev.canter.env.sim.SimEnv;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Keeps the positions, velocities, mocap poses and controls of all rows in the last steps, for a dump. It stays empty
 * if the environment has no state views.
 */
final class SnapshotRing {
    private final int rows;
    private final int interval;
    private final Track[] tracks;
    private final long[] steps;
    private long stepsSeen;
    private long taken;

    /** The history of one array of the dump, whose rows are the rows of some live views side by side. */
    private final class Track {
        private final String name;
        private final double[][] views;
        private final int width;
        private final float[][] ring;

        Track(String name, double[]... views) {
            this.name = name;
            this.views = views;
            width = Arrays.stream(views).mapToInt(view -> view.length / rows).sum();
            ring = new float[steps.length][rows * width];
        }

        void capture(int slot) {
            float[] out = ring[slot];
            int offset = 0;
            for (double[] view : views) {
                int part = view.length / rows;
                for (int row = 0; row < rows; row++) {
                    for (int i = 0; i < part; i++) out[row * width + offset + i] = (float) view[row * part + i];
                }
                offset += part;
            }
        }
    }

    SnapshotRing(VectorEnv env, NanGuardConfig config) {
        rows = env.rows();
        double[] qpos = view(env, Field.QPOS);
        double[] qvel = view(env, Field.QVEL);
        double[] mocap = view(env, Field.MOCAP);
        double[] controls = env instanceof SimEnv sim ? sim.controls() : new double[0];
        interval = qpos.length == 0 ? 0 : config.captureInterval();
        int size = interval == 0 ? 0 : config.bufferSize();
        // Beside its values, a snapshot costs a step number and three array headers.
        double bytes =
                size * (64 + Float.BYTES * ((double) qpos.length + qvel.length + mocap.length + controls.length));
        if (bytes >= (double) Runtime.getRuntime().maxMemory() / 4) {
            throw new BadInputException(
                    NanGuardConfig.PREFIX + ".buffer_size = " + size + ", but it must be lower: that is "
                            + Math.round(bytes / 1e6) + " MB for one shard, over a quarter of the heap");
        }
        steps = new long[size];
        tracks = new Track[] {
            new Track(DumpKeys.STATES, qpos, qvel),
            new Track(DumpKeys.MOCAP, mocap),
            new Track(DumpKeys.CONTROLS, controls)
        };
    }

    private static double[] view(VectorEnv env, Field field) {
        if (!(env instanceof SimEnv sim)) return new double[0];
        SimBackend backend = sim.backend();
        return backend.capabilities().fields().contains(field) ? backend.view(field) : new double[0];
    }

    /** Takes a snapshot if one is due. */
    void afterStep(long step) {
        if (interval == 0 || stepsSeen++ % interval != 0) return;
        int slot = (int) (taken++ % steps.length);
        steps[slot] = step;
        for (Track track : tracks) track.capture(slot);
    }

    int size() {
        return (int) Math.min(taken, steps.length);
    }

    void addTo(Npz arrays, int[] dumpedRows) {
        int[] oldestFirst = new int[size()];
        Arrays.setAll(oldestFirst, i -> (int) ((taken - size() + i) % steps.length));
        for (Track track : tracks) {
            List<float[]> history =
                    IntStream.of(oldestFirst).mapToObj(slot -> track.ring[slot]).toList();
            arrays.put(track.name, NpyArray.ofRows(history, dumpedRows, track.width));
        }
        long[] snapshotSteps =
                IntStream.of(oldestFirst).mapToLong(slot -> steps[slot]).toArray();
        arrays.put(DumpKeys.STEPS, NpyArray.of(snapshotSteps));
    }
}
