package dev.canter.reporting.files;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.canter.reporting.RunState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The names of the files in a run folder that several modules use, and readers of the run's manifest. */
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

    /** Reads and writes the JSON of this module. */
    public static final ObjectMapper JSON = new ObjectMapper();

    private RunFiles() {}

    /** The content of a run's manifest, or a node without fields if the file is missing or damaged. */
    public static JsonNode manifest(Path runFolder) {
        try {
            return JSON.readTree(Files.readString(runFolder.resolve(MANIFEST)));
        } catch (IOException missingOrDamaged) {
            return JSON.missingNode();
        }
    }

    /** The settings that the run's resumes have changed, in order. Manifests of format 1 list none. */
    public static List<String> changes(Path runFolder) {
        JsonNode changes = manifest(runFolder).path(CHANGES);
        return changes.valueStream().map(JsonNode::asText).toList();
    }

    /** Whether training has got far enough in a folder to leave its settings and reports. */
    public static boolean isRun(Path folder) {
        return Files.isRegularFile(folder.resolve(SETTINGS)) && Files.isRegularFile(folder.resolve(METRICS));
    }

    /** The state in the run's manifest. A killed run could not update it, and so still counts as running. */
    public static RunState state(Path runFolder) {
        return parseState(manifest(runFolder).path(STATE).asText()).orElse(RunState.RUNNING);
    }

    public static Optional<RunState> parseState(String label) {
        return Stream.of(RunState.values())
                .filter(state -> state.toString().equals(label))
                .findFirst();
    }
}
