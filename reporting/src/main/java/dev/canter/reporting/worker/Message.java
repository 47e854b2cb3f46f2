package dev.canter.reporting.worker;

import dev.canter.reporting.Report;
import dev.canter.reporting.RunState;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/** What travels on the ring. Encoded updates are also kept in a {@link SavedReports}, whose version covers them. */
sealed interface Message {
    byte UPDATE = 1;
    byte LINE = 2;
    byte FINISH = 3;
    byte CLOSE = 4;

    byte[] encode();

    /** The report of an update. */
    record Update(Report report) implements Message {
        @Override
        public byte[] encode() {
            int bound = 1 + 4 * Long.BYTES;
            for (String tag : report.scalars().keySet()) bound += Integer.BYTES + 3 * tag.length() + Double.BYTES;
            ByteBuffer bytes = ByteBuffer.allocate(bound).put(UPDATE);
            bytes.putLong(report.steps()).putLong(report.updates()).putDouble(report.progress());
            bytes.putLong(report.time().toEpochMilli());
            for (Map.Entry<String, Double> scalar : report.scalars().entrySet()) {
                byte[] tag = scalar.getKey().getBytes(StandardCharsets.UTF_8);
                bytes.putInt(tag.length).put(tag).putDouble(scalar.getValue());
            }
            return Arrays.copyOf(bytes.array(), bytes.position());
        }

        private static Update decode(ByteBuffer bytes) {
            long step = bytes.getLong();
            long update = bytes.getLong();
            double progress = bytes.getDouble();
            Instant time = Instant.ofEpochMilli(bytes.getLong());
            Map<String, Double> scalars = new LinkedHashMap<>();
            while (bytes.hasRemaining()) scalars.put(text(bytes, bytes.getInt()), bytes.getDouble());
            return new Update(new Report(step, update, progress, time, scalars));
        }
    }

    /** Text for the console and the log file. */
    record Line(String text) implements Message {
        @Override
        public byte[] encode() {
            return withText(LINE, text);
        }
    }

    /** Training is over, though lines may follow. */
    record Finish(RunState outcome) implements Message {
        @Override
        public byte[] encode() {
            return withText(FINISH, outcome.name());
        }
    }

    /** Nothing follows. */
    record Close() implements Message {
        @Override
        public byte[] encode() {
            return new byte[] {CLOSE};
        }
    }

    static Message decode(byte[] encoded) {
        ByteBuffer bytes = ByteBuffer.wrap(encoded);
        return switch (bytes.get()) {
            case UPDATE -> Update.decode(bytes);
            case LINE -> new Line(text(bytes, bytes.remaining()));
            case FINISH -> new Finish(RunState.valueOf(text(bytes, bytes.remaining())));
            case CLOSE -> new Close();
            default -> throw new IllegalArgumentException("unknown kind of message " + encoded[0]);
        };
    }

    private static byte[] withText(byte kind, String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return ByteBuffer.allocate(1 + bytes.length).put(kind).put(bytes).array();
    }

    private static String text(ByteBuffer bytes, int length) {
        int start = bytes.position();
        bytes.position(start + length);
        return new String(bytes.array(), bytes.arrayOffset() + start, length, StandardCharsets.UTF_8);
    }
}
