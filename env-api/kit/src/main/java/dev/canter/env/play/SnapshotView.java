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

/** Looks at a backend as it is in a snapshot, and leaves it exactly as it was. */
final class SnapshotView {
    private SnapshotView() {}

    static <T> T during(SimBackend backend, Snapshot snapshot, Supplier<T> look) {
        try {
            var present = new ByteArrayOutputStream();
            var out = new DataOutputStream(present);
            for (int row = 0; row < backend.rows(); row++) backend.saveRow(row, out);
            try {
                backend.restore(snapshot);
                return look.get();
            } finally {
                var in = new DataInputStream(new ByteArrayInputStream(present.toByteArray()));
                for (int row = 0; row < backend.rows(); row++) backend.loadRow(row, in);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
