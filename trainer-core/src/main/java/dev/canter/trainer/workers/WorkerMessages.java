package dev.canter.trainer.workers;

import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.canter.common.BadInputException;
import dev.canter.env.Shard;
import dev.canter.env.TrainingState;
import dev.canter.env.guard.NanGuardConfig;
import dev.canter.env.space.EnvSpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * The messages between the trainer and a worker process. The trainer sends one request at a time, and the worker
 * answers each. A message is one byte for its {@link MessageType}, followed by a body, which is a record as JSON unless
 * the type says otherwise.
 *
 * <p>Actions, observations and rewards are not in messages: they lie in shared memory, laid out by {@link Mirror}. What
 * has no fixed size there, such as the reason for a dropped step, is sent as the mirror's binary <em>notes</em>.
 */
final class WorkerMessages {
    /** The request for a step, and the reply to a step that has no notes. Sending it allocates nothing. */
    static final byte[] EMPTY = {};

    enum MessageType {
        /** Request with an {@link Environment}. The reply has its {@link EnvSpec}, and the worker then exits. */
        READ_SPEC,
        /** Request with a {@link Build}. The reply has notes. */
        BUILD,
        /** Request with a {@link Reset}. The reply has notes. */
        RESET,
        /** Request without a body. The reply has a {@link TrainingState}. */
        EXPORT_STATE,
        /** Request with a {@link TrainingState}. The reply has notes. */
        IMPORT_STATE,
        /** Request without a body. The reply has {@link Diagnostics}. */
        DIAGNOSTICS,
        /** Request without a body. The reply has none either, and the worker then exits. */
        CLOSE,
        /** The reply to a request that succeeded. */
        DONE,
        /** Reply with the {@link Problems} of a {@link BadInputException}. */
        BAD_INPUT,
        /** Reply with an {@link EnvFailure}. */
        FAILED
    }

    /** The id by which the worker finds the factory, and the environment's own {@code env.*} settings by full key. */
    record Environment(String id, Map<String, Object> parameters) {}

    /** A replacement worker gets a {@code stepCounter} above 0, so that it plays episodes that no earlier one has. */
    record Build(
            Environment environment,
            Shard shard,
            EnvSpec spec,
            long stepCounter,
            NanGuardConfig guard,
            List<String> secretKeys) {}

    record Reset(int row, long episode) {}

    record Diagnostics(Map<String, Object> values) {}

    record Problems(List<String> problems) {}

    // Annotations are ignored, so that an enum among a user's settings is written by its name.
    private static final ObjectMapper JSON =
            JsonMapper.builder().disable(MapperFeature.USE_ANNOTATIONS).build();

    private WorkerMessages() {}

    @SuppressWarnings("EnumOrdinal") // both processes run the same code
    static byte[] ofBytes(MessageType type, byte[] body) {
        return ByteBuffer.allocate(1 + body.length)
                .put((byte) type.ordinal())
                .put(body)
                .array();
    }

    static byte[] ofJson(MessageType type, Record body) {
        try {
            return ofBytes(type, JSON.writeValueAsBytes(body));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @SuppressWarnings("EnumOrdinal")
    static MessageType type(byte[] message) {
        return MessageType.values()[message[0]];
    }

    static byte[] notes(byte[] reply) {
        return reply.length == 0 ? EMPTY : Arrays.copyOfRange(reply, 1, reply.length);
    }

    static <R extends Record> R body(byte[] message, Class<R> type) {
        try {
            return JSON.readValue(message, 1, message.length - 1, type);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
