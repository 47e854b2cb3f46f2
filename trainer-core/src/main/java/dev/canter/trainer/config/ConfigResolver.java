package dev.canter.trainer.config;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Suggestions;
import dev.canter.common.validation.Problems;
import dev.canter.env.guard.NanGuardConfig;
import dev.canter.env.settings.Binder;
import dev.canter.env.settings.Key;
import dev.canter.env.settings.SecretSettings;
import dev.canter.policy.config.PolicyConfig;
import dev.canter.policy.config.PpoConfig;
import dev.canter.trainer.yaml.SourcedValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Turns {@link Settings} into a {@link Config}. The constructor binds each section's record, and collects problems
 * instead of throwing, so that {@link #config} can report all of them at once.
 */
final class ConfigResolver {
    /** Only worker processes use this key, so a secret that is missing from it is refused only when they start. */
    private static final String WORKER_OPTIONS = "env.worker_java_options";

    private final Schema schema;
    private final SecretMarks marks;
    private final Map<String, SourcedValue> given;
    private final Map<String, @Nullable Object> givenValues = new LinkedHashMap<>();
    private final Map<String, Key> keys = new LinkedHashMap<>();
    private final Map<ConfigSection, Record> bound = new LinkedHashMap<>();
    private final List<ConfigSection> trainerSections = new ArrayList<>();
    private final Map<String, List<String>> trainersByKey = new TreeMap<>();
    private final List<String> problems = new ArrayList<>();
    /** The prefixes of named entries whose term is unknown, and whose other keys therefore cannot be checked. */
    private final List<String> uncheckedPrefixes = new ArrayList<>();

    private final boolean trainerIsKnown;
    private @Nullable ConfigSection envParameters;

    ConfigResolver(Settings settings, Schema schema) {
        this.schema = schema;
        given = ExclusiveKeys.merge(settings.layers());
        Optional.ofNullable(given.get("policy.name"))
                .flatMap(SourcedValue::text)
                .ifPresent(name -> schema.policyDefaults(name)
                        .forEach((key, value) ->
                                given.putIfAbsent(key, new SourcedValue(value, "the defaults of " + name))));
        given.forEach((key, entry) -> givenValues.put(key, entry.value()));
        var neededNow = new LinkedHashMap<>(givenValues);
        neededNow.remove(WORKER_OPTIONS);
        SecretSettings.requireGiven(neededNow);
        marks = SecretMarks.of(settings.layers());
        givenValues.put(SecretSettings.MARKS, marks.secretKeys());
        ConfigSection.COMMON.forEach(this::bind);
        valueOf("env.id")
                .text()
                .filter(id -> !id.isBlank())
                .ifPresent(id -> collectProblems(() -> bindEnvironment(id)));
        trainerIsKnown = bindTrainer(valueOf("trainer_name").text().orElse(""));
    }

    /**
     * Returns the configuration, or throws {@link BadInputException} with every problem.
     *
     * @param ignoredKeys keys that are not reported even if this run does not have them
     */
    Config config(Set<String> ignoredKeys) {
        var all = new Problems();
        var unknown = new LinkedHashMap<>(given);
        unknown.keySet()
                .removeIf(key -> keys.containsKey(key) || ignoredKeys.contains(key) || mayBelongToUnknownOwner(key));
        new UnknownKeys(keys.keySet(), trainersByKey).report(unknown, all);
        problems.forEach(problem -> all.add(withOrigin(problem)));
        if (problems.isEmpty()) marks.check(keys.keySet(), all);
        RolloutChecks.check(key -> valueOf(key).asLong().orElse(0), all);
        Optional<Config> config = problems.isEmpty() ? Optional.of(assemble()) : Optional.empty();
        config.ifPresent(complete -> all.collect(() -> schema.check(complete)));
        all.throwIfAny();
        return config.orElseThrow();
    }

    /** The values of those records that are valid. */
    Map<String, Object> values() {
        var values = new LinkedHashMap<String, Object>();
        bound.forEach((section, record) -> values.putAll(Binder.values(section.prefix(), record)));
        return values;
    }

    /** Maps each named entry, such as {@code env.rewards.alive}, to the key that holds it, here {@code env.rewards}. */
    Map<String, Key> entries() {
        var entries = new LinkedHashMap<String, Key>();
        for (Key map : keys.values()) {
            if (!map.type().equals(Key.ENTRIES)) continue;
            String start = map.name() + ".";
            keys.keySet().stream()
                    .filter(key -> key.startsWith(start))
                    .forEach(key -> entries.put(key.substring(0, key.indexOf('.', start.length())), map));
        }
        return entries;
    }

    SecretSettings secrets() {
        return new SecretSettings(keys.values(), marks.secretKeys());
    }

    boolean has(Key key) {
        return keys.containsKey(key.name());
    }

    Key key(String name) {
        return Objects.requireNonNull(keys.get(name));
    }

    private void bindEnvironment(String id) {
        var section = new ConfigSection("env", schema.envParameters(id));
        bind(section);
        envParameters = section;
    }

    /** Returns whether there is a trainer of this name. */
    private boolean bindTrainer(String name) {
        var trainers = new TreeMap<>(schema.trainerSections());
        trainers.forEach((trainer, sections) -> new TreeMap<>(sections).forEach((prefix, type) -> {
            var section = new ConfigSection(prefix, type);
            if (trainer.equals(name)) trainerSections.add(section);
            section.keys()
                    .forEach(key -> trainersByKey
                            .computeIfAbsent(key.name(), _ -> new ArrayList<>())
                            .add(trainer));
        }));
        trainerSections.forEach(this::bind);
        if (trainers.containsKey(name)) return true;
        problems.add("trainer_name = " + name + ", but there is no such trainer."
                + Suggestions.didYouMean(name, trainers.keySet()) + " Known: "
                + (trainers.isEmpty() ? "none" : String.join(", ", trainers.keySet())));
        return false;
    }

    private void bind(ConfigSection section) {
        List<Key> own = Binder.keys(section.type(), section.prefix(), givenValues);
        registerSecrets(own);
        for (Key key : own) {
            SourcedValue value = given.get(key.name());
            if (value != null && key.type().equals(Key.PATH)) givenValues.put(key.name(), value.absolutePath());
            if (key.type().equals(Key.UNKNOWN_VARIANT)) {
                uncheckedPrefixes.add(key.name() + ".");
            } else if (keys.putIfAbsent(key.name(), key) != null) {
                problems.add(section.type().getName() + " declares " + key.name()
                        + ", which is already a setting: give the component another name");
            }
        }
        collectProblems(() -> bound.put(section, Binder.bind(section.type(), section.prefix(), givenValues)));
    }

    /** Must run before the record is bound, since an error message from binding may quote a secret value. */
    private void registerSecrets(List<Key> own) {
        var values = new HashMap<String, @Nullable Object>();
        for (Key key : own) {
            if (given.containsKey(key.name())) values.put(key.name(), givenValues.get(key.name()));
        }
        new SecretSettings(own, marks.secretKeys()).register(values);
    }

    private void collectProblems(Runnable step) {
        try {
            step.run();
        } catch (BadInputException e) {
            problems.addAll(e.problems());
        }
    }

    /** Whether the key may belong to an environment, trainer or term that was not found, and was reported already. */
    private boolean mayBelongToUnknownOwner(String key) {
        if (trainersByKey.containsKey(key)) return !trainerIsKnown;
        if (uncheckedPrefixes.stream().anyMatch(key::startsWith)) return true;
        return envParameters == null && key.startsWith("env.") && given.containsKey("env.id");
    }

    private SourcedValue valueOf(String name) {
        SourcedValue value = given.get(name);
        if (value != null) return value;
        return new SourcedValue(key(name).required() ? null : key(name).defaultValue(), "the defaults");
    }

    /** Appends where the value came from. A problem's text starts with the key that it is about. */
    private String withOrigin(String problem) {
        SourcedValue value = given.get(problem.split("[ \\[]", 2)[0]);
        return value == null ? problem : problem + " (from " + value.origin() + ")";
    }

    private Config assemble() {
        var own = new HashMap<String, Record>();
        trainerSections.forEach(section -> own.put(section.prefix(), recordOf(section)));
        return new Config(
                common(RunConfig.class),
                common(EnvConfig.class),
                recordOf(Objects.requireNonNull(envParameters)),
                common(NanGuardConfig.class),
                common(PolicyConfig.class),
                common(PpoConfig.class),
                common(AgentConfig.class),
                common(DdppoConfig.class),
                common(PreemptionConfig.class),
                common(EvalConfig.class),
                common(WandbConfig.class),
                own);
    }

    private Record recordOf(ConfigSection section) {
        return Objects.requireNonNull(bound.get(section));
    }

    private <R extends Record> R common(Class<R> type) {
        return type.cast(
                bound.values().stream().filter(type::isInstance).findFirst().orElseThrow());
    }
}
