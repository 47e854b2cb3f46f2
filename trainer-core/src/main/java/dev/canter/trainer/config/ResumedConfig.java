package dev.canter.trainer.config;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Problems;
import dev.canter.common.internal.Redactor;
import dev.canter.env.settings.SecretSettings;
import dev.canter.trainer.yaml.YamlReader;
import dev.canter.trainer.yaml.YamlWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The settings with which a saved run goes on.
 *
 * @param changes what differs from the saved settings, each as "key: old -> new" or "entry: added"
 * @hidden
 */
public record ResumedConfig(Config config, List<String> changes) {
    /** These say how to start, so they hold for one command and are not taken over from the last. */
    private static final Set<String> PER_COMMAND =
            Set.of("load_resume_state_config", "require_resume", EnvConfig.ACCEPT_CHANGED_MODEL);

    public ResumedConfig {
        changes = List.copyOf(changes);
    }

    /**
     * Lays {@code given} over the saved settings, but for the presets that the run started from: applied again, they
     * would undo what was set on top of them. Secrets come from {@code given}, and a new one is no change.
     *
     * @param savedYaml the run's {@link Config#toYaml()}
     * @param savedPresets the {@link Settings#presetNames()} of its start
     * @throws BadInputException with every change to a fixed key, and all that {@link Config#resolve} refuses
     */
    public static ResumedConfig resolve(String savedYaml, List<String> savedPresets, Settings given, Schema schema) {
        var savedValues = new LinkedHashMap<>(YamlReader.read("the saved settings", savedYaml));
        savedValues.keySet().removeAll(PER_COMMAND);
        var hidden = new LinkedHashMap<>(savedValues);
        hidden.values().removeIf(stored -> !SecretSettings.isHidden(stored.value()));
        Settings saved =
                Settings.empty().withLayer(new SettingsLayer(null, savedValues)).and(given.only(hidden::containsKey));
        var start = new ConfigResolver(saved, schema);
        var after = new ConfigResolver(saved.and(given.withoutPresets(savedPresets)), schema);
        Map<String, Object> before = after.secrets().hide(start.values());
        hidden.forEach((key, stored) -> before.put(key, Objects.requireNonNull(stored.value())));

        var changes = new ArrayList<String>();
        var problems = new Problems();
        after.secrets().hide(after.values()).forEach((key, value) -> {
            Object old = before.get(key);
            if (old == null || old.equals(value) || PER_COMMAND.contains(key)) return;
            if (old.equals(Redactor.PLACEHOLDER) || value.equals(Redactor.PLACEHOLDER)) return;
            String change = key + ": " + YamlWriter.inline(old) + " -> " + YamlWriter.inline(value);
            if (after.key(key).fixed()) {
                problems.add(change + " does not fit the saved state: keep " + YamlWriter.inline(old)
                        + " to resume, or start a new run in another folder");
            } else {
                changes.add(change);
            }
        });
        Set<String> savedEntries = start.entries().keySet();
        after.entries().forEach((entry, map) -> {
            if (savedEntries.contains(entry) || !start.has(map)) return;
            if (map.fixed()) {
                problems.add(entry + " is new, and does not fit the saved state: leave it out to resume,"
                        + " or start a new run in another folder");
            } else {
                changes.add(entry + ": added");
            }
        });
        // With another environment or trainer, the saved keys of the old one are not a second mistake.
        var resolved = new ArrayList<Config>();
        problems.collect(() -> resolved.add(after.config(before.keySet()))).throwIfAny();
        return new ResumedConfig(resolved.getFirst(), changes);
    }
}
