package dev.canter.reporting.worker;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.canter.common.internal.Interrupts;
import dev.canter.reporting.Report;
import dev.canter.reporting.files.AppendFile;
import dev.canter.reporting.files.RunFiles;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** The format of {@code metrics.jsonl}, which has one JSON object on a line for each update. */
public final class MetricsFile {
    private MetricsFile() {}

    /** Opens a run's file for appending, and cuts off the lines after {@code lastKept} and any half-written line. */
    static AppendFile open(Path runFolder, ReportPosition lastKept) throws IOException {
        Path path = runFolder.resolve(RunFiles.METRICS);
        return Interrupts.deferDuring(() -> {
            long length = lastKept.step() < 0 ? 0 : lengthUpTo(path, lastKept);
            AppendFile file = AppendFile.open(path);
            file.truncate(length);
            return file;
        });
    }

    /** Whether the last line of a run's file is the report of this update. */
    public static boolean endsAt(Path runFolder, long step, long update) {
        Path path = runFolder.resolve(RunFiles.METRICS);
        try {
            long length = Files.size(path);
            return Interrupts.deferDuring(() -> lengthUpTo(path, new ReportPosition(step, update)) == length
                    && lengthUpTo(path, new ReportPosition(step, update - 1)) < length);
        } catch (IOException missing) {
            return false;
        }
    }

    static String line(Report report) {
        ObjectNode json = new ReportPosition(report.steps(), report.updates()).toJson();
        report.scalars().forEach((tag, value) -> {
            if (json.has(tag)) return; // A scalar must not replace the step or the update.
            if (!Double.isFinite(value)) {
                json.putNull(tag);
            } else if (tag.equals(ReportTags.EPISODES)) {
                json.put(tag, value.longValue());
            } else {
                json.put(tag, value);
            }
        });
        return json + "\n";
    }

    /** Searches from the end, so that the resume of a long run reads only the lines that it cuts off. */
    private static long lengthUpTo(Path path, ReportPosition lastKept) throws IOException {
        try (FileChannel channel = FileChannel.open(path);
                Arena arena = Arena.ofConfined()) {
            MemorySegment file = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), arena);
            long end = lineStart(file, file.byteSize());
            while (end > 0) {
                long start = lineStart(file, end - 1);
                if (isKept(file.asSlice(start, end - start).toArray(JAVA_BYTE), lastKept)) break;
                end = start;
            }
            return end;
        }
    }

    /** The offset that follows the last line break before {@code end}, or 0. */
    private static long lineStart(MemorySegment file, long end) {
        long start = end;
        while (start > 0 && file.get(JAVA_BYTE, start - 1) != '\n') start--;
        return start;
    }

    private static boolean isKept(byte[] line, ReportPosition lastKept) {
        try {
            String text = new String(line, StandardCharsets.UTF_8);
            return !ReportPosition.fromJson(RunFiles.JSON.readTree(text)).isAfter(lastKept);
        } catch (IOException | IllegalArgumentException damaged) {
            return false;
        }
    }
}
