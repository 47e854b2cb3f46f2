package dev.canter.reporting.page;

import dev.canter.reporting.files.RunFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A run on a page, with what has been read of its folder. */
record ShownRun(String name, Path folder, Map<String, Object> settings, MetricsHistory history) {
    /** Newest first. */
    List<Path> videos() throws IOException {
        String moved = settings.getOrDefault("eval.video_dir", "auto").toString();
        Path videos = moved.equals("auto") ? folder.resolve(RunFiles.VIDEOS) : Path.of(moved);
        if (!Files.isDirectory(videos)) return List.of();
        try (Stream<Path> files = Files.list(videos)) {
            return files.filter(file -> file.toString().endsWith(".mp4") && Files.isRegularFile(file))
                    .sorted(Comparator.comparingLong(
                                    (Path file) -> file.toFile().lastModified())
                            .reversed())
                    .toList();
        }
    }
}
