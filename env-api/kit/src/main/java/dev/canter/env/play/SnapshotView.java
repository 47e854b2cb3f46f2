package dev.canter.env.play;

import dev.canter.env.sim.SimBackend;
import dev.canter.env.sim.Snapshot;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Supplier;

/** Puts a backend in the state of a snapshot while it is drawn, and then restores its exact state. */
final class SnapshotView {
    private SnapshotView() {}

    static <T> T during(SimBackend backend, Snapshot snapshot, Supplier<T> draw) {
        try {
            var present = new ByteArrayOutputStream();
            var out = new DataOutputStream(present);
            for (int row = 0; row < backend.rows(); row++) backend.saveRow(row, out);
            try {
                backend.restore(snapshot);
                return draw.get();
            } finally {
                var in = new DataInputStream(new ByteArrayInputStream(present.toByteArray()));
                for (int row = 0; row < backend.rows(); row++) backend.loadRow(row, in);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
