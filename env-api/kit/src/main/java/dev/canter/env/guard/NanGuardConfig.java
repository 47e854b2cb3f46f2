package dev.canter.env.guard;

import dev.canter.common.BadInputException;
import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;
import dev.canter.env.settings.Binder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeSet;

/** The {@code env.nan_guard.*} settings. */
public record NanGuardConfig(
        @Setting(value = "false", doc = "Writes a dump that explains the first non-finite value or divergence.")
        boolean enabled,

        @Setting(value = "100", doc = "The snapshots of physics that are kept.")
        int bufferSize,

        @Setting(value = "5", doc = "The most rows whose states a dump holds.")
        int maxEnvsToDump,

        @Setting(
                value = "auto",
                doc = "Where dumps go; auto is nan_dumps in the run's folder, or else the temporary one.")
        String outputDir,

        @Setting(value = "1", doc = "The steps from one snapshot to the next; 0 takes none.")
        int captureInterval,

        @Setting(value = "false", doc = "Gathers the bad rows of dropped steps, and reports them only at a check.")
        boolean deferValidation,

        @Setting(value = "1", doc = "The steps from one such check to the next; 0 leaves it to a failure or the end.")
        int checkInterval) {
    public static final String PREFIX = "env.nan_guard";

    private static final String AUTO = "auto";
    private static final String FOLDER = "nan_dumps";

    public NanGuardConfig {
        new Problems()
                .atLeast(PREFIX + ".buffer_size", bufferSize, 1)
                .atLeast(PREFIX + ".max_envs_to_dump", maxEnvsToDump, 0)
                .require(
                        !outputDir.isBlank() && outputDir.indexOf(0) < 0,
                        PREFIX + ".output_dir",
                        '"' + outputDir + '"',
                        "a folder, or auto")
                .atLeast(PREFIX + ".capture_interval", captureInterval, 0)
                .atLeast(PREFIX + ".check_interval", checkInterval, 0)
                .throwIfAny();
    }

    /** An enabled guard that writes to {@code folder}, with the defaults for all else. */
    public static NanGuardConfig writingTo(Path folder) {
        return Binder.bind(NanGuardConfig.class, "", Map.of("enabled", true, "output_dir", folder));
    }

    /** A copy with one key, such as {@code buffer_size}, changed. */
    public NanGuardConfig with(String key, Object value) {
        Map<String, Object> values = new HashMap<>(Binder.values(PREFIX, this));
        if (values.put(PREFIX + "." + key, value) == null) {
            throw new BadInputException(PREFIX + " has no key " + key + "; it has "
                    + new TreeSet<>(Binder.values("", this).keySet()));
        }
        return Binder.bind(NanGuardConfig.class, PREFIX, values);
    }

    /** A copy in which an {@code output_dir} of {@code auto} is {@code nan_dumps} in this run's folder. */
    public NanGuardConfig inRun(Path run) {
        return outputDir.equals(AUTO) ? with("output_dir", run.resolve(FOLDER)) : this;
    }

    Path folder() {
        return outputDir.equals(AUTO) ? Path.of(System.getProperty("java.io.tmpdir"), FOLDER) : Path.of(outputDir);
    }
}
