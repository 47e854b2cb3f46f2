package dev.canter.reporting.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.canter.reporting.files.RunFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Builds the JSON that {@code page.js} draws. Its "variants" are the {@link SeedGroup}s. */
final class PageData {
    private static final int MAX_VIDEOS = 6;
    private static final long MAX_VIDEO_BYTES = 12 << 20;

    /** A video that may be embedded. The newest of each run has the age 0. */
    private record Video(String name, Path file, int age) {}

    private PageData() {}

    static ObjectNode of(String title, List<PageRun> runs, boolean live) throws IOException {
        ObjectNode page = RunFiles.JSON.createObjectNode().put("title", title).put("live", live);
        ArrayNode variants = page.putArray("variants");
        for (SeedGroup group : SeedGroup.of(runs)) putGroup(variants.addObject(), group);
        putVideos(page, runs);
        return page;
    }

    private static void putGroup(ObjectNode json, SeedGroup group) {
        ArrayNode runs = json.put("label", group.label()).putArray("runs");
        for (PageRun run : group.runs()) {
            ObjectNode entry = runs.addObject()
                    .put("name", run.name())
                    .put("state", RunFiles.state(run.folder()).toString())
                    .put("steps", run.history().step());
            run.history().latest().forEach(entry.putObject("latest")::put);
        }
        group.settings().forEach(json.putObject("settings")::put);
        ObjectNode curves = json.putObject("curves");
        group.bands().forEach((tag, band) -> {
            ObjectNode curve = curves.putObject(tag);
            addAsFloats(curve.putArray("steps"), band.steps());
            addAsFloats(curve.putArray("means"), band.means());
            if (group.runs().size() > 1) addAsFloats(curve.putArray("margins"), band.margins());
        });
    }

    /** Floats are precise enough for a chart, and keep the page small. A value that is not finite becomes null. */
    private static void addAsFloats(ArrayNode json, double[] values) {
        for (double value : values) json.add(Float.isFinite((float) value) ? Float.valueOf((float) value) : null);
    }

    private static void putVideos(ObjectNode page, List<PageRun> runs) throws IOException {
        List<Video> candidates = new ArrayList<>();
        for (PageRun run : runs) {
            int age = 0;
            for (Path file : run.videos()) {
                candidates.add(new Video((runs.size() > 1 ? run.name() + ": " : "") + file.getFileName(), file, age++));
            }
        }
        // Each run's newest video comes before any run's second newest.
        candidates.sort(Comparator.comparingInt(Video::age));
        ArrayNode embedded = page.putArray("videos");
        long bytesLeft = MAX_VIDEO_BYTES;
        for (Video video : candidates) {
            long size = Files.size(video.file());
            if (embedded.size() == MAX_VIDEOS || size > bytesLeft) continue;
            bytesLeft -= size;
            embedded.addObject().put("name", video.name()).put("mp4", Files.readAllBytes(video.file()));
        }
        page.put("videosLeftOut", candidates.size() - embedded.size());
    }
}
