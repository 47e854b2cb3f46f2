package dev.canter.reporting.files;

import dev.canter.reporting.RunState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The files of a run folder that are read or written in more than one place. */
public final class RunFiles {
    public static final String SETTINGS = "config.yaml";
    public static final String MANIFEST = "manifest.json";
    public static final String METRICS = "metrics.jsonl";
    public static final String PAGE = "report.html";
    public static final String STATUS = ".status";
    public static final String VIDEOS = "videos";

    /** The manifest's field for the {@link RunState}. */
    public static final String STATE = "state";

    /** The manifest's field for the settings that resumes have changed, each as "key: old -> new". */
    public static final String CHANGES = "changes";

    private RunFiles() {}

    /** Empty if it is missing or damaged. */
    public static Optional<Json> manifest(Path runFolder) {
        try {
            return Optional.of(Json.parse(Files.readString(runFolder.resolve(MANIFEST))));
        } catch (IOException notWrittenYet) {
            return Optional.empty();
        }
    }

    /** The settings that the run's resumes have changed, in order. Manifests of format 1 list none. */
    public static List<String> changes(Path runFolder) {
        return manifest(runFolder).map(manifest -> manifest.fields().get(CHANGES)).stream()
                .flatMap(changes -> changes.items().stream())
                .map(Json::text)
                .toList();
    }

    /** Whether training has got far enough in a folder to leave its settings and reports. */
    public static boolean isRun(Path folder) {
        return Files.isRegularFile(folder.resolve(SETTINGS)) && Files.isRegularFile(folder.resolve(METRICS));
    }

    /** As the manifest has it, which leaves a killed run at {@link RunState#RUNNING}. */
    public static RunState state(Path runFolder) {
        return manifest(runFolder)
                .map(manifest -> manifest.fields().get(STATE))
                .flatMap(state -> parseState(state.text()))
                .orElse(RunState.RUNNING);
    }

    public static Optional<RunState> parseState(String label) {
        return Stream.of(RunState.values())
                .filter(state -> state.toString().equals(label))
                .findFirst();
    }
}
