package dev.canter.reporting.worker;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/** Reads a folder of event files by TensorBoard's rules. */
final class TensorBoardEvents {
    record Point(long step, float value) {}

    private TensorBoardEvents() {}

    static List<Point> curve(Path folder, String tag) throws IOException {
        List<Point> curve = new ArrayList<>();
        boolean started = false;
        for (UnknownFieldSet event : events(folder)) {
            long step = event.getField(2).getVarintList().getFirst();
            if (event.hasField(7)) {
                assertThat(message(event, 7).getField(1).getVarintList())
                        .as("START")
                        .containsExactly(1L);
                if (started) curve.removeIf(point -> point.step >= step);
                started = true;
            } else if (event.hasField(5)) {
                for (ByteString encoded : message(event, 5).getField(1).getLengthDelimitedList()) {
                    UnknownFieldSet value = UnknownFieldSet.parseFrom(encoded);
                    float number = Float.intBitsToFloat(
                            value.getField(2).getFixed32List().getFirst());
                    if (bytes(value, 1).toStringUtf8().equals(tag)) curve.add(new Point(step, number));
                }
            } else {
                assertThat(bytes(event, 3).toStringUtf8()).isEqualTo("brain.Event:2");
            }
        }
        return curve;
    }

    static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.getFileName().toString().contains("tfevents"))
                    .sorted()
                    .toList();
        }
    }

    private static List<UnknownFieldSet> events(Path folder) throws IOException {
        List<UnknownFieldSet> events = new ArrayList<>();
        for (Path file : files(folder)) {
            ByteBuffer frames = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
            // A kill may cut the last frame short.
            while (frames.remaining() >= 16 && frames.remaining() >= 16 + frames.getLong(frames.position())) {
                int length = (int) frames.getLong(frames.position());
                checked(frames, Long.BYTES);
                events.add(UnknownFieldSet.parseFrom(checked(frames, length)));
            }
        }
        return events;
    }

    private static byte[] checked(ByteBuffer frames, int length) {
        byte[] bytes = new byte[length];
        frames.get(bytes);
        CRC32C checksum = new CRC32C();
        checksum.update(bytes);
        assertThat(Integer.rotateLeft(frames.getInt() - 0xa282ead8, 15)).isEqualTo((int) checksum.getValue());
        return bytes;
    }

    private static ByteString bytes(UnknownFieldSet message, int field) {
        return message.getField(field).getLengthDelimitedList().getFirst();
    }

    private static UnknownFieldSet message(UnknownFieldSet outer, int field) throws IOException {
        return UnknownFieldSet.parseFrom(bytes(outer, field));
    }
}
