package dev.canter.env;

import dev.canter.common.BadInputException;
import dev.canter.env.space.ElementType;
import dev.canter.env.space.Group;
import dev.canter.env.space.Observations;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.zip.CRC32C;

/**
 * Turns a row into the bytes of a {@link TrainingState} and back. They hold, in order: a header (format, global row,
 * fingerprint), the {@link RowState}, the observation, the reset info, the simulator's own bytes, and a checksum.
 */
final class RowCodec {
    private static final int FORMAT = 2;
    private static final int HEADER_BYTES = 3 * Integer.BYTES;
    private static final int CHECKSUM_BYTES = Integer.BYTES;

    private final VectorEnv env;
    private final EnvState state;

    RowCodec(VectorEnv env, EnvState state) {
        this.env = env;
        this.state = state;
    }

    /** A hash of the observation groups. The time limit and the metrics are left out, as a resume may change them. */
    private int fingerprint() {
        int hash = 0;
        for (Group group : state.spec.observations().groups()) {
            hash = Objects.hash(hash, group.name(), group.type().name(), group.shape());
        }
        return hash;
    }

    byte[] encode(int row) {
        state.track(row);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeInt(FORMAT);
            out.writeInt(state.globalRow(row));
            out.writeInt(fingerprint());
            state.rows[row].save(out);
            ByteBuffer observation = ByteBuffer.allocate(observationBytes());
            transferObservation(row, observation, true);
            out.write(observation.array());
            state.resetInfo.save(row, out);
            env.saveRow(row, out);
            out.writeInt(checksum(bytes.toByteArray(), bytes.size()));
        } catch (Throwable e) {
            throw state.failure(row, "save()", e);
        }
        return bytes.toByteArray();
    }

    /** Refuses rows that are damaged or belong elsewhere, before anything is changed. */
    void verify(List<byte[]> rows) {
        if (!env.canSaveState()) {
            throw new BadInputException("the saved state holds episodes, but this environment cannot load them;"
                    + " resume with the environment that saved it");
        }
        if (rows.size() != state.rows.length) {
            throw new BadInputException(
                    "the saved state has " + rows.size() + " environments, but the shard has " + state.rows.length);
        }
        for (int row = 0; row < rows.size(); row++) verify(state.globalRow(row), rows.get(row));
    }

    private void verify(int globalRow, byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        int end = bytes.length - CHECKSUM_BYTES;
        if (end < HEADER_BYTES || in.getInt(end) != checksum(bytes, end)) {
            throw refusal(globalRow, "is damaged; resume from an earlier checkpoint");
        }
        int format = in.getInt();
        int savedRow = in.getInt();
        if (format != FORMAT) {
            throw refusal(globalRow, "has format " + format + ", not " + FORMAT + "; use the version that saved it");
        }
        if (savedRow != globalRow) {
            throw refusal(globalRow, "is that of environment " + savedRow + "; rows must keep their global numbers");
        }
        if (in.getInt() != fingerprint()) {
            throw refusal(
                    globalRow,
                    "has other observations than " + state.spec.observations()
                            + "; resume with the environment that saved it");
        }
    }

    private static BadInputException refusal(int globalRow, String problem) {
        return new BadInputException("the saved state of environment " + globalRow + " " + problem);
    }

    void decode(int row, byte[] bytes) {
        state.track(row);
        var body = new ByteArrayInputStream(bytes, HEADER_BYTES, bytes.length - HEADER_BYTES - CHECKSUM_BYTES);
        try (DataInputStream in = new DataInputStream(body)) {
            state.rows[row].load(in);
            transferObservation(row, ByteBuffer.wrap(in.readNBytes(observationBytes())), false);
            state.resetInfo.load(row, in);
            env.loadRow(row, in);
        } catch (EOFException e) {
            throw new EnvException(
                    "load() reads more than save() wrote", state.globalRow(row), state.stepCounter, "load()", e);
        } catch (Throwable e) {
            throw state.failure(row, "load()", e);
        }
        if (body.available() > 0) {
            throw state.failure(row, "load()", "load() left " + body.available() + " bytes unread that save() wrote");
        }
    }

    private int observationBytes() {
        return Math.toIntExact(state.spec.observations().bytesPerRow());
    }

    /** Copies a row's observation into {@code buffer} if {@code saving}, and otherwise out of it. */
    private void transferObservation(int row, ByteBuffer buffer, boolean saving) {
        Observations observations = state.observations();
        List<Group> groups = observations.space().groups();
        int at = 0;
        for (int group = 0; group < groups.size(); group++) {
            ElementType type = groups.get(group).type();
            int width = observations.width(group);
            int from = row * width;
            ByteBuffer part = buffer.slice(at, width * type.bytes());
            at += part.capacity();
            if (saving) {
                switch (type) {
                    case FLOAT32 -> part.asFloatBuffer().put(observations.floats(group), from, width);
                    case UINT8 -> part.put(observations.bytes(group), from, width);
                    case INT32 -> part.asIntBuffer().put(observations.ints(group), from, width);
                }
            } else {
                switch (type) {
                    case FLOAT32 -> part.asFloatBuffer().get(observations.floats(group), from, width);
                    case UINT8 -> part.get(observations.bytes(group), from, width);
                    case INT32 -> part.asIntBuffer().get(observations.ints(group), from, width);
                }
            }
        }
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, 0, length);
        return (int) checksum.getValue();
    }
}
