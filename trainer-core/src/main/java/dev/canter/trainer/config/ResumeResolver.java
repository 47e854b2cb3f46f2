package dev.canter.trainer.config;

import dev.canter.common.internal.Redactor;
import dev.canter.common.validation.Problems;
import dev.canter.env.settings.SecretSettings;
import dev.canter.trainer.yaml.YamlReader;
import dev.canter.trainer.yaml.YamlWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Resolves the settings of a run that is resumed. It resolves the saved settings twice, without and with those that are
 * given now, and compares the two results to find what has changed.
 */
final class ResumeResolver {
    /** These keys say how to start. They apply to one command, and are not taken over from the saved settings. */
    private static final Set<String> PER_COMMAND =
            Set.of("load_resume_state_config", "require_resume", EnvConfig.ACCEPT_CHANGED_MODEL);

    private final ConfigResolver before;
    private final ConfigResolver after;

    /** The saved values by key, with a placeholder for each secret. */
    private final Map<String, Object> oldValues;

    private final Problems problems = new Problems();

    /** See {@link Config#resolveResumed}. */
    ResumeResolver(String savedYaml, List<String> savedPresets, Settings given, Schema schema) {
        var savedValues = new LinkedHashMap<>(YamlReader.read("the saved settings", savedYaml));
        savedValues.keySet().removeAll(PER_COMMAND);
        var placeholders = new LinkedHashMap<>(savedValues);
        placeholders.values().removeIf(stored -> !SecretSettings.isHidden(stored.value()));
        // The saved settings cannot be resolved without their secrets, so those are taken from the given ones.
        Settings saved = Settings.empty()
                .withLayer(new SettingsLayer(null, savedValues))
                .and(given.only(placeholders::containsKey));
        before = new ConfigResolver(saved, schema);
        after = new ConfigResolver(saved.and(given.withoutPresets(savedPresets)), schema);
        oldValues = after.secrets().hide(before.values());
        placeholders.forEach((key, stored) -> oldValues.put(key, Objects.requireNonNull(stored.value())));
    }

    Config resolve(Consumer<String> changes) {
        compareValues(changes);
        findNewEntries(changes);
        // If the environment or the trainer was changed, the saved keys of the old one are not reported as unknown too.
        var config = new ArrayList<Config>(1);
        problems.collect(() -> config.add(after.config(oldValues.keySet()))).throwIfAny();
        return config.getFirst();
    }

    private void compareValues(Consumer<String> changes) {
        after.secrets().hide(after.values()).forEach((key, value) -> {
            Object old = oldValues.get(key);
            if (old == null || old.equals(value) || PER_COMMAND.contains(key)) return;
            if (old.equals(Redactor.PLACEHOLDER) || value.equals(Redactor.PLACEHOLDER)) return;
            String change = key + ": " + YamlWriter.inline(old) + " -> " + YamlWriter.inline(value);
            if (after.key(key).fixed()) {
                problems.add(change + " does not fit the saved state: keep " + YamlWriter.inline(old)
                        + " to resume, or start a new run in another folder");
            } else {
                changes.accept(change);
            }
        });
    }

    private void findNewEntries(Consumer<String> changes) {
        Set<String> savedEntries = before.entries().keySet();
        after.entries().forEach((entry, parent) -> {
            if (savedEntries.contains(entry) || !before.has(parent)) return;
            if (parent.fixed()) {
                problems.add(entry + " is new, and does not fit the saved state: leave it out to resume,"
                        + " or start a new run in another folder");
            } else {
                changes.accept(entry + ": added");
            }
        });
    }
}
