package dev.canter.reporting.files;

import static dev.canter.reporting.files.ProtoFields.float32;
import static dev.canter.reporting.files.ProtoFields.float64;
import static dev.canter.reporting.files.ProtoFields.message;
import static dev.canter.reporting.files.ProtoFields.string;
import static dev.canter.reporting.files.ProtoFields.varint;

import com.google.protobuf.ByteString;
import dev.canter.common.files.OutputFiles;
import dev.canter.reporting.Report;
import dev.canter.reporting.ReportWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/** Writes a TensorBoard event file: {@code Event} messages, each framed by its length and two checksums. */
public final class EventFile implements ReportWriter {
    private static final String PREFIX = "events.out.tfevents.";
    private static final Pattern NAME = Pattern.compile(Pattern.quote(PREFIX) + "(\\d{1,18})\\..*");

    // Field numbers of TensorBoard's event.proto and summary.proto.
    private static final int EVENT_WALL_TIME = 1;
    private static final int EVENT_STEP = 2;
    private static final int EVENT_FILE_VERSION = 3;
    private static final int EVENT_SUMMARY = 5;
    private static final int EVENT_SESSION_LOG = 7;
    private static final int SUMMARY_VALUE = 1;
    private static final int VALUE_TAG = 1;
    private static final int VALUE_NUMBER = 2;
    private static final int VALUE_IMAGE = 4;
    private static final int IMAGE_HEIGHT = 1;
    private static final int IMAGE_WIDTH = 2;
    private static final int IMAGE_CHANNELS = 3;
    private static final int IMAGE_BYTES = 4;
    private static final int SESSION_STATUS = 1;
    private static final int STATUS_START = 1;

    private final AppendFile file;

    private EventFile(AppendFile file) {
        this.file = file;
    }

    /** Starts a new file. TensorBoard reads a folder in the order of names, so the new name sorts after all others. */
    public static EventFile create(Path folder) throws IOException {
        OutputFiles.createFolders(folder);
        for (long second = Math.max(Instant.now().getEpochSecond(), latestSecond(folder) + 1); ; second++) {
            EventFile events;
            try {
                events = new EventFile(
                        new AppendFile(folder.resolve(PREFIX + second + ".canter"), /* mustBeNew= */ true));
            } catch (FileAlreadyExistsException takenMeanwhile) {
                continue;
            }
            events.append(Instant.now(), 0, string(EVENT_FILE_VERSION, "brain.Event:2"));
            return events;
        }
    }

    private static long latestSecond(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> NAME.matcher(file.getFileName().toString()))
                    .filter(Matcher::matches)
                    .mapToLong(name -> Long.parseLong(name.group(1)))
                    .max()
                    .orElse(0);
        }
    }

    /**
     * Makes TensorBoard forget the points of earlier files from {@code step} on. It ignores the first such mark in a
     * folder, so the first file needs one too.
     */
    public void supersedeFrom(long step) {
        append(Instant.now(), step, message(EVENT_SESSION_LOG, varint(SESSION_STATUS, STATUS_START)));
    }

    @Override
    public void write(Report report) {
        write(report.time(), report.steps(), report.scalars());
    }

    public void write(Instant time, long step, Map<String, Double> scalars) {
        List<ByteString> values = new ArrayList<>();
        scalars.forEach((tag, value) -> values.add(summaryValue(tag, float32(VALUE_NUMBER, value.floatValue()))));
        append(time, step, message(EVENT_SUMMARY, values));
    }

    /** Takes the bytes of a colour PNG, JPEG or GIF. */
    public void writeImage(long step, String tag, int width, int height, byte[] encoded) {
        ByteString image = message(
                VALUE_IMAGE,
                varint(IMAGE_HEIGHT, height),
                varint(IMAGE_WIDTH, width),
                varint(IMAGE_CHANNELS, 3),
                message(IMAGE_BYTES, ByteString.copyFrom(encoded)));
        append(Instant.now(), step, message(EVENT_SUMMARY, summaryValue(tag, image)));
    }

    private static ByteString summaryValue(String tag, ByteString content) {
        return message(SUMMARY_VALUE, string(VALUE_TAG, tag), content);
    }

    @Override
    public void flush() throws IOException {
        file.flushOrDiscard();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private void append(Instant time, long step, ByteString content) {
        ByteString header = float64(EVENT_WALL_TIME, time.toEpochMilli() / 1e3).concat(varint(EVENT_STEP, step));
        byte[] event = header.concat(content).toByteArray();
        ByteBuffer frame = ByteBuffer.allocate(Long.BYTES + 2 * Integer.BYTES + event.length);
        frame.order(ByteOrder.LITTLE_ENDIAN).putLong(event.length);
        frame.putInt(maskedChecksum(frame.array(), Long.BYTES));
        frame.put(event).putInt(maskedChecksum(event, event.length));
        file.append(frame.array());
    }

    /** The checksum that the TFRecord format prescribes. */
    private static int maskedChecksum(byte[] bytes, int length) {
        var checksum = new CRC32C();
        checksum.update(bytes, 0, length);
        return Integer.rotateRight((int) checksum.getValue(), 15) + 0xa282ead8;
    }
}
