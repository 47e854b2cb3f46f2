package dev.canter.trainer.config;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Problems;
import dev.canter.common.internal.Suggestions;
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

/** One attempt to bind settings. It goes on past every problem, so that the user hears of all at once. */
final class Resolution {
    /** Only worker processes need it, so a secret that is missing from it is refused where they start. */
    private static final String WORKER_OPTIONS = "env.worker_java_options";

    private final Schema schema;
    private final SecretMarks marks;
    private final Map<String, SourcedValue> given;
    private final Map<String, @Nullable Object> givenValues = new LinkedHashMap<>();
    private final Map<String, Key> keys = new LinkedHashMap<>();
    private final Map<Section, Record> bound = new LinkedHashMap<>();
    private final List<Section> trainerSections = new ArrayList<>();
    private final Map<String, List<String>> trainersByKey = new TreeMap<>();
    private final List<String> problems = new ArrayList<>();
    private final List<String> unjudgedPrefixes = new ArrayList<>();
    private final boolean trainerIsKnown;
    private @Nullable Section envParameters;

    Resolution(Settings settings, Schema schema) {
        this.schema = schema;
        given = ExclusivePair.merge(settings.layers());
        Optional.ofNullable(given.get("policy.name"))
                .flatMap(SourcedValue::text)
                .ifPresent(name -> schema.policyDefaults(name)
                        .forEach((key, value) ->
                                given.putIfAbsent(key, new SourcedValue(value, "the defaults of " + name))));
        given.forEach((key, entry) -> givenValues.put(key, entry.value()));
        var needed = new LinkedHashMap<>(givenValues);
        needed.remove(WORKER_OPTIONS);
        SecretSettings.requireGiven(needed);
        marks = SecretMarks.of(settings.layers());
        givenValues.put(SecretSettings.MARKS, marks.secretKeys());
        Section.COMMON.forEach(this::bind);
        valueOf("env.id").text().filter(id -> !id.isBlank()).ifPresent(id -> attempt(() -> bindEnvironment(id)));
        trainerIsKnown = bindTrainer(valueOf("trainer_name").text().orElse(""));
    }

    /**
     * The outcome.
     *
     * @param excused keys that are no fault although this run has no use for them
     */
    Config config(Set<String> excused) {
        var all = new Problems();
        var strangers = new LinkedHashMap<>(given);
        strangers.keySet().removeIf(key -> keys.containsKey(key) || excused.contains(key) || cannotJudge(key));
        new UnknownKeys(keys.keySet(), trainersByKey).report(strangers, all);
        problems.forEach(problem -> all.add(withOrigin(problem)));
        if (problems.isEmpty()) marks.check(keys.keySet(), all);
        RolloutChecks.check(key -> valueOf(key).whole().orElse(0), all);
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

    /** The named entries that the settings have, by full key, each with the key that it lies under. */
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
        var section = new Section("env", schema.envParameters(id));
        bind(section);
        envParameters = section;
    }

    private boolean bindTrainer(String name) {
        var trainers = new TreeMap<>(schema.trainerSections());
        trainers.forEach((trainer, sections) -> new TreeMap<>(sections).forEach((prefix, type) -> {
            var section = new Section(prefix, type);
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

    private void bind(Section section) {
        List<Key> own = Binder.keys(section.type(), section.prefix(), givenValues);
        registerSecrets(own);
        for (Key key : own) {
            SourcedValue value = given.get(key.name());
            if (value != null && key.type().equals(Key.PATH)) givenValues.put(key.name(), value.absolutePath());
            if (key.type().equals(Key.UNJUDGED)) {
                unjudgedPrefixes.add(key.name() + ".");
            } else if (keys.putIfAbsent(key.name(), key) != null) {
                problems.add(section.type().getName() + " declares " + key.name()
                        + ", which is already a setting: give the component another name");
            }
        }
        attempt(() -> bound.put(section, Binder.bind(section.type(), section.prefix(), givenValues)));
    }

    /** Before the record is made, as a refusal may quote a value. */
    private void registerSecrets(List<Key> own) {
        var values = new HashMap<String, @Nullable Object>();
        for (Key key : own) {
            if (given.containsKey(key.name())) values.put(key.name(), givenValues.get(key.name()));
        }
        new SecretSettings(own, marks.secretKeys()).register(values);
    }

    private void attempt(Runnable step) {
        try {
            step.run();
        } catch (BadInputException e) {
            problems.addAll(e.problems());
        }
    }

    /** Whether the key may well belong to the environment, trainer or term that was not found. */
    private boolean cannotJudge(String key) {
        if (trainersByKey.containsKey(key)) return !trainerIsKnown;
        if (unjudgedPrefixes.stream().anyMatch(key::startsWith)) return true;
        return envParameters == null && key.startsWith("env.") && given.containsKey("env.id");
    }

    private SourcedValue valueOf(String name) {
        SourcedValue value = given.get(name);
        if (value != null) return value;
        return new SourcedValue(key(name).required() ? null : key(name).defaultValue(), "the defaults");
    }

    /** Problems start with the key that they are about. */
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

    private Record recordOf(Section section) {
        return Objects.requireNonNull(bound.get(section));
    }

    private <R extends Record> R common(Class<R> type) {
        return type.cast(
                bound.values().stream().filter(type::isInstance).findFirst().orElseThrow());
    }
}
