package dev.canter.reporting.worker;

import dev.canter.reporting.Report;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Encodes the messages that the {@link Reporter} sends to the {@link ReportWorker}. The first byte of a message is its
 * kind. Checkpoints hold encoded reports, so a change to their layout needs a new version of {@link SavedReports}.
 */
final class RingMessage {
    /** The report of an update. */
    static final byte REPORT = 1;
    /** A line of text for the console and the log file. */
    static final byte LINE = 2;
    /** Training has ended, though lines may follow. The text is the name of the outcome. */
    static final byte FINISH = 3;
    /** The last message. */
    static final byte CLOSE = 4;

    private RingMessage() {}

    static byte[] ofText(byte kind, String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return ByteBuffer.allocate(1 + bytes.length).put(kind).put(bytes).array();
    }

    static String toText(byte[] message) {
        return new String(message, 1, message.length - 1, StandardCharsets.UTF_8);
    }

    static byte[] ofReport(Report report) {
        int maxBytes = 1 + 4 * Long.BYTES;
        for (String tag : report.scalars().keySet()) maxBytes += Integer.BYTES + 3 * tag.length() + Double.BYTES;
        ByteBuffer bytes = ByteBuffer.allocate(maxBytes).put(REPORT);
        bytes.putLong(report.steps()).putLong(report.updates()).putDouble(report.progress());
        bytes.putLong(report.time().toEpochMilli());
        for (Map.Entry<String, Double> scalar : report.scalars().entrySet()) {
            byte[] tag = scalar.getKey().getBytes(StandardCharsets.UTF_8);
            bytes.putInt(tag.length).put(tag).putDouble(scalar.getValue());
        }
        return Arrays.copyOf(bytes.array(), bytes.position());
    }

    static Report toReport(byte[] message) {
        ByteBuffer bytes = ByteBuffer.wrap(message);
        if (bytes.get() != REPORT) throw new IllegalArgumentException("a message of another kind is among the reports");
        long steps = bytes.getLong();
        long updates = bytes.getLong();
        double progress = bytes.getDouble();
        Instant time = Instant.ofEpochMilli(bytes.getLong());
        Map<String, Double> scalars = new LinkedHashMap<>();
        while (bytes.hasRemaining()) {
            int tagLength = bytes.getInt();
            int tagStart = bytes.position();
            double value = bytes.position(tagStart + tagLength).getDouble();
            scalars.put(new String(message, tagStart, tagLength, StandardCharsets.UTF_8), value);
        }
        return new Report(steps, updates, progress, time, scalars);
    }

    /** Decodes only the step and update of a report. */
    static ReportPosition toPosition(byte[] message) {
        ByteBuffer bytes = ByteBuffer.wrap(message).position(1);
        return new ReportPosition(bytes.getLong(), bytes.getLong());
    }
}
