package dev.canter.reporting.page;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.canter.reporting.files.RunFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Writes the JSON that the page's script draws. */
final class PageData {
    private static final int MAX_VIDEOS = 6;
    private static final long MAX_VIDEO_BYTES = 12 << 20;

    private final JsonGenerator json;

    PageData(JsonGenerator json) {
        this.json = json;
    }

    void write(String title, List<ShownRun> runs, boolean live) throws IOException {
        json.writeStartObject();
        json.writeStringField("title", title);
        json.writeBooleanField("live", live);
        json.writeArrayFieldStart("variants");
        for (SeedGroup variant : SeedGroup.of(runs)) variant(variant);
        json.writeEndArray();
        videos(runs);
        json.writeEndObject();
    }

    private void variant(SeedGroup variant) throws IOException {
        json.writeStartObject();
        json.writeStringField("label", variant.label());
        json.writeArrayFieldStart("runs");
        for (ShownRun run : variant.runs()) run(run);
        json.writeEndArray();
        json.writeObjectFieldStart("settings");
        for (var setting : variant.settings().entrySet()) json.writeStringField(setting.getKey(), setting.getValue());
        json.writeEndObject();
        json.writeObjectFieldStart("curves");
        for (var curve : variant.bands().entrySet()) {
            json.writeObjectFieldStart(curve.getKey());
            numbers("steps", curve.getValue().steps());
            numbers("means", curve.getValue().means());
            if (variant.runs().size() > 1) numbers("margins", curve.getValue().margins());
            json.writeEndObject();
        }
        json.writeEndObject();
        json.writeEndObject();
    }

    private void run(ShownRun run) throws IOException {
        json.writeStartObject();
        json.writeStringField("name", run.name());
        json.writeStringField("state", RunFiles.state(run.folder()).toString());
        json.writeNumberField("steps", run.history().step());
        json.writeObjectFieldStart("latest");
        for (var last : run.history().latest().entrySet()) json.writeNumberField(last.getKey(), last.getValue());
        json.writeEndObject();
        json.writeEndObject();
    }

    /** A float's digits are plenty for a chart. */
    private void numbers(String name, double[] values) throws IOException {
        json.writeArrayFieldStart(name);
        for (double value : values) {
            if (Float.isFinite((float) value)) {
                json.writeNumber((float) value);
            } else {
                json.writeNull();
            }
        }
        json.writeEndArray();
    }

    private void videos(List<ShownRun> runs) throws IOException {
        List<Video> candidates = new ArrayList<>();
        for (ShownRun run : runs) {
            int age = 0;
            for (Path file : run.videos()) {
                candidates.add(new Video((runs.size() > 1 ? run.name() + ": " : "") + file.getFileName(), file, age++));
            }
        }
        // Each run's newest comes before any run's second newest.
        candidates.sort(Comparator.comparingInt(Video::age));
        long room = MAX_VIDEO_BYTES;
        int shown = 0;
        json.writeArrayFieldStart("videos");
        for (Video video : candidates) {
            long size = Files.size(video.file());
            if (shown == MAX_VIDEOS || size > room) continue;
            shown++;
            room -= size;
            json.writeStartObject();
            json.writeStringField("name", video.name());
            json.writeBinaryField("mp4", Files.readAllBytes(video.file()));
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeNumberField("videosLeftOut", candidates.size() - shown);
    }

    private record Video(String name, Path file, int age) {}
}
