package dev.canter.reporting.files;

import dev.canter.reporting.RunState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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

    private RunFiles() {}

    /** Whether training has got far enough in a folder to leave its settings and reports. */
    public static boolean isRun(Path folder) {
        return Files.isRegularFile(folder.resolve(SETTINGS)) && Files.isRegularFile(folder.resolve(METRICS));
    }

    /** As the manifest has it, which leaves a killed run at {@link RunState#RUNNING}. */
    public static RunState state(Path runFolder) {
        try {
            Json manifest = Json.parse(Files.readString(runFolder.resolve(MANIFEST)));
            return parseState(manifest.get(STATE).text()).orElse(RunState.RUNNING);
        } catch (IOException notWrittenYet) {
            return RunState.RUNNING;
        }
    }

    public static Optional<RunState> parseState(String label) {
        return Stream.of(RunState.values())
                .filter(state -> state.toString().equals(label))
                .findFirst();
    }
}
