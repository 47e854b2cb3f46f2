package dev.canter.env.guard;

import dev.canter.common.internal.Problems;
import dev.canter.env.VectorEnv;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.SimEnv;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A ring of the last snapshots of all rows. It stays empty for an environment that has no state views. */
final class SnapshotRing {
    private final int rows;
    private final int interval;
    private final List<Track> tracks = new ArrayList<>();
    private final long[] steps;
    private long offered;
    private long taken;

    /** The ring of some live arrays, which lie side by side in each row. */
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

        NpyArray of(int[] chosen) {
            return NpyArray.ofRows(slots().mapToObj(slot -> ring[slot]).toList(), chosen, width);
        }
    }

    SnapshotRing(VectorEnv env, NanGuardConfig config) {
        rows = env.rows();
        double[] none = {};
        double[] qpos = view(env, Field.QPOS);
        double[] qvel = view(env, Field.QVEL);
        double[] mocap = view(env, Field.MOCAP);
        double[] controls = env instanceof SimEnv sim ? sim.controls() : none;
        interval = qpos.length == 0 ? 0 : config.captureInterval();
        int size = interval == 0 ? 0 : config.bufferSize();
        // Beside its values, a snapshot costs a step number and three array headers.
        double bytes =
                size * (64 + Float.BYTES * ((double) qpos.length + qvel.length + mocap.length + controls.length));
        new Problems()
                .require(
                        bytes < (double) Runtime.getRuntime().maxMemory() / 4,
                        NanGuardConfig.PREFIX + ".buffer_size",
                        size,
                        "lower: that is " + Math.round(bytes / 1e6) + " MB for one shard, over a quarter of the heap")
                .throwIfAny();
        steps = new long[size];
        tracks.add(new Track(Entries.STATES, qpos, qvel));
        tracks.add(new Track(Entries.MOCAP, mocap));
        tracks.add(new Track(Entries.CONTROLS, controls));
    }

    private static double[] view(VectorEnv env, Field field) {
        return env instanceof SimEnv sim
                        && sim.backend().capabilities().fields().contains(field)
                ? sim.backend().view(field)
                : new double[0];
    }

    void offer(long step) {
        if (interval == 0 || offered++ % interval != 0) return;
        int slot = (int) (taken++ % steps.length);
        steps[slot] = step;
        for (int i = 0; i < tracks.size(); i++) tracks.get(i).capture(slot);
    }

    int size() {
        return (int) Math.min(taken, steps.length);
    }

    void addTo(Map<String, NpyArray> arrays, int[] chosen) {
        tracks.forEach(track -> arrays.put(track.name, track.of(chosen)));
        arrays.put(
                Entries.STEPS,
                NpyArray.of(slots().mapToLong(slot -> steps[slot]).toArray()));
    }

    /** Oldest first. */
    private IntStream slots() {
        return LongStream.range(taken - size(), taken).mapToInt(index -> (int) (index % steps.length));
    }
}
