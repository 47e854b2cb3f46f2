package dev.canter.trainer.config;

import dev.canter.common.BadInputException;
import dev.canter.env.guard.NanGuardConfig;
import dev.canter.env.settings.Binder;
import dev.canter.env.settings.Key;
import dev.canter.env.settings.SecretSettings;
import dev.canter.policy.config.PolicyConfig;
import dev.canter.policy.config.PpoConfig;
import dev.canter.trainer.yaml.YamlReader;
import dev.canter.trainer.yaml.YamlWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Every setting of a run, typed and checked.
 *
 * @param envParameters the environment's own {@code env.*} settings
 * @param trainerSections the trainer's own settings, by key prefix
 */
public record Config(
        RunConfig run,
        EnvConfig env,
        Record envParameters,
        NanGuardConfig nanGuard,
        PolicyConfig policy,
        PpoConfig ppo,
        AgentConfig agent,
        DdppoConfig ddppo,
        PreemptionConfig preemption,
        EvalConfig eval,
        WandbConfig wandb,

        Map<String, Record> trainerSections) {
    public Config {
        trainerSections = Collections.unmodifiableMap(new TreeMap<>(trainerSections));
    }

    /**
     * Resolves the settings of a new run. A key that {@code settings} lack gets its default.
     *
     * @throws BadInputException with every unknown key, wrong value and impossible combination
     * @hidden
     */
    public static Config resolve(Settings settings, Schema schema) {
        return new ConfigResolver(settings, schema).config(Set.of());
    }

    /**
     * Resolves the settings of a resumed run, in which {@code given} overrides the saved settings. The presets that the
     * run started from are not applied again, since they would undo what was set on top of them. Secrets come from
     * {@code given}, and a new value for one does not count as a change.
     *
     * @param savedYaml the run's {@link #toYaml()}
     * @param savedPresets the {@link Settings#presetNames()} of the run's first command
     * @param changes receives each difference from the saved settings, as "key: old -> new" or "entry: added"
     * @throws BadInputException with every change to a fixed key, and all that {@link #resolve} refuses
     * @hidden
     */
    public static Config resolveResumed(
            String savedYaml, List<String> savedPresets, Settings given, Schema schema, Consumer<String> changes) {
        return new ResumeResolver(savedYaml, savedPresets, given, schema).resolve(changes);
    }

    /**
     * Returns the same settings, unchecked, with a placeholder for each secret. The result identifies an experiment
     * even if its secrets change.
     *
     * @hidden
     */
    public static Settings hideSecrets(Settings settings, Schema schema) {
        var resolver = new ConfigResolver(settings, schema);
        Map<String, Object> hidden = resolver.secrets().hide(resolver.values());
        hidden.keySet().retainAll(settings.keys());
        hidden.remove("checkpoint_folder"); // its real value is needed to find the run
        hidden.values().removeIf(value -> !SecretSettings.isHidden(value));
        return settings.with("the secrets", hidden);
    }

    /** The section of this type: the trainer's own, the environment's own, or one that every run has. */
    public <R extends Record> R section(Class<R> type) {
        for (var section : sections()) {
            if (type.isInstance(section.getValue())) return type.cast(section.getValue());
        }
        throw new IllegalArgumentException("Neither trainer " + run.trainerName() + " nor environment " + env.id()
                + " declares settings of " + type.getName());
    }

    /**
     * Every value by its full key, in a fixed order, with {@code <secret>} in place of each secret. The records
     * themselves hold the real values.
     */
    public Map<String, Object> values() {
        Map<String, Object> values = valuesWithSecrets();
        return Collections.unmodifiableMap(secrets(values).hide(values));
    }

    /** Nested YAML that resolves to an equal configuration, once any secrets are given again. */
    public String toYaml() {
        Map<String, Object> values = valuesWithSecrets();
        return YamlWriter.write(secrets(values).toStore(values));
    }

    /**
     * The real values of the settings for which {@link #toYaml} writes a placeholder.
     *
     * @hidden
     */
    public Settings secretSettings() {
        Map<String, Object> values = valuesWithSecrets();
        Map<String, Object> stored = secrets(values).toStore(values);
        values.entrySet()
                .removeIf(entry -> SecretSettings.isHidden(entry.getValue())
                        || !SecretSettings.isHidden(stored.get(entry.getKey())));
        return Settings.empty().with("the run", values);
    }

    /**
     * Whether settings that this run saved earlier contain a secret in plain text. That happens with format 1, and when
     * a key is marked as secret only at a resume.
     *
     * @hidden
     */
    public boolean hasSecretsIn(String savedYaml) {
        var saved = new LinkedHashMap<String, Object>();
        YamlReader.read("the saved settings", savedYaml)
                .forEach((key, given) -> saved.put(key, Objects.requireNonNullElse(given.value(), "")));
        return !secrets(valuesWithSecrets()).hide(saved).equals(saved);
    }

    /** Returns {@link #toYaml}. The default of a record would print the secrets. */
    @Override
    public String toString() {
        return toYaml();
    }

    private Map<String, Object> valuesWithSecrets() {
        var values = new LinkedHashMap<String, Object>();
        for (var section : sections()) values.putAll(Binder.values(section.getKey(), section.getValue()));
        return values;
    }

    private SecretSettings secrets(Map<String, Object> values) {
        List<Key> keys = sections().stream()
                .flatMap(section -> Binder.keys(section.getValue().getClass(), section.getKey(), values).stream())
                .toList();
        return new SecretSettings(keys, run.secretKeys());
    }

    private List<Map.Entry<String, Record>> sections() {
        var sections = new ArrayList<Map.Entry<String, Record>>();
        for (Record common : List.of(run, env, nanGuard, policy, ppo, agent, ddppo, preemption, eval, wandb)) {
            sections.add(Map.entry(ConfigSection.prefixOf(common), common));
        }
        sections.add(Map.entry(ConfigSection.prefixOf(env), envParameters));
        sections.addAll(trainerSections.entrySet());
        return sections;
    }
}
