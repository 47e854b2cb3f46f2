package dev.canter.reporting.page;

import dev.canter.reporting.files.RunFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A run that a {@link ReportPage} shows, with the metrics that have been read so far. */
record PageRun(String name, Path folder, Map<String, Object> settings, MetricsHistory history) {
    /** The run's videos, newest first. */
    List<Path> videos() throws IOException {
        String setting = settings.getOrDefault("eval.video_dir", "auto").toString();
        Path videos = setting.equals("auto") ? folder.resolve(RunFiles.VIDEOS) : Path.of(setting);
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
