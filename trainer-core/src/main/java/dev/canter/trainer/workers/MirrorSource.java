package dev.canter.trainer.workers;

import dev.canter.env.EnvState;
import dev.canter.env.Outcome;
import dev.canter.env.RemoteEnvState;
import dev.canter.env.VectorEnv;
import dev.canter.env.space.Actions;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;

/**
 * The worker process's end of a {@link Mirror}: it reads actions from shared memory, steps the environment, and writes
 * the new state back.
 */
final class MirrorSource {
    private static final byte[] NO_NOTES = {};

    private final VectorEnv env;
    private final MirrorMemory memory;
    private final Actions actions;

    MirrorSource(VectorEnv env, ByteBuffer shared) {
        this.env = env;
        memory = new MirrorMemory(env.spec(), env.rows(), shared);
        actions = new Actions(env.spec().actions(), env.rows());
        RemoteEnvState.beforeResets(env, () -> memory.setResetting(true));
    }

    /** Steps the environment with the actions that the mirror has written. */
    void step() {
        memory.readActions(actions);
        env.step(actions);
    }

    /** Writes the state to shared memory. Returns the {@link #notes} if they have changed, and otherwise no bytes. */
    byte[] publish() throws IOException {
        EnvState state = env.state();
        boolean changed = memory.isResetting() && !state.resetInfo().isEmpty();
        for (int row = 0; row < env.rows(); row++) changed |= state.outcome(row) == Outcome.DROPPED;
        memory.setResetting(false);
        memory.writeState(env);
        return changed ? notes() : NO_NOTES;
    }

    /** The part of the state that has no fixed size: the drop reason and the reset info of every row. */
    byte[] notes() throws IOException {
        var bytes = new ByteArrayOutputStream();
        var out = new DataOutputStream(bytes);
        for (int row = 0; row < env.rows(); row++) {
            byte[] reason =
                    Objects.requireNonNullElse(env.state().dropReason(row), "").getBytes(StandardCharsets.UTF_8);
            out.writeInt(reason.length);
            out.write(reason);
            Map<String, double[]> resetInfo = env.state().resetInfo();
            out.writeInt(resetInfo.size());
            for (Map.Entry<String, double[]> entry : resetInfo.entrySet()) {
                int width = entry.getValue().length / env.rows();
                out.writeUTF(entry.getKey());
                out.writeInt(width);
                for (int i = 0; i < width; i++) out.writeDouble(entry.getValue()[row * width + i]);
            }
        }
        return bytes.toByteArray();
    }
}
