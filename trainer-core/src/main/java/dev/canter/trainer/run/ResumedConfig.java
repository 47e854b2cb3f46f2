package dev.canter.trainer.run;

import dev.canter.trainer.config.Config;
import dev.canter.trainer.config.Schema;
import dev.canter.trainer.config.Settings;
import java.util.ArrayList;
import java.util.List;

/** The settings with which a run starts or continues, and how they differ from its saved settings. */
public record ResumedConfig(Config config, List<SettingChange> changes) {
    /** See {@link Config#resolveResumed}. */
    public static ResumedConfig resolve(String savedYaml, List<String> savedPresets, Settings given, Schema schema) {
        List<SettingChange> changes = new ArrayList<>();
        Config config = Config.resolveResumed(savedYaml, savedPresets, given, schema, line -> {
            String[] keyAndDescription = line.split(": ", 2);
            changes.add(new SettingChange(keyAndDescription[0], keyAndDescription[1]));
        });
        return new ResumedConfig(config, List.copyOf(changes));
    }
}
