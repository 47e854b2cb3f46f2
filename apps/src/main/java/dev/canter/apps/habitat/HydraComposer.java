package dev.canter.apps.habitat;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Suggestions;
import dev.canter.trainer.yaml.SourcedValue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Composes a configuration as Hydra does: it merges a file with all the files that its {@code defaults} list names, and
 * then applies the overrides. Hydra's terms are explained at {@link DefaultsEntry}.
 */
final class HydraComposer {
    private static final int MAX_FILES = 500;
    private static final String SELF = "_self_";

    private final ConfigSearchPath searchPath;
    private final Map<String, ConfigValue> values = new LinkedHashMap<>();
    /** The overrides that replace the options of a group. The first that matches an entry wins. */
    private final List<DefaultsEntry> groupOverrides = new ArrayList<>();

    private final Set<DefaultsEntry> usedGroupOverrides = new HashSet<>();
    private final Deque<String> includeStack = new ArrayDeque<>();
    private int includedFiles;
    private int mergeOrder;

    private HydraComposer(ConfigSearchPath searchPath) {
        this.searchPath = searchPath;
    }

    /** Returns every value by its dotted key, in the order in which the keys first appear. */
    static Map<String, ConfigValue> compose(
            ConfigSearchPath searchPath,
            ConfigSearchPath.ConfigFile primary,
            String group,
            List<HydraOverride> overrides) {
        var composer = new HydraComposer(searchPath);
        List<DefaultsEntry> appended = new ArrayList<>();
        for (HydraOverride override :
                overrides.stream().filter(HydraOverride::isGroupOverride).toList()) {
            Object options = override.removes() ? null : override.values().get(override.key());
            var entry = DefaultsEntry.of(override.key(), options, "", "", HydraOverride.ORIGIN);
            if (override.appends()) {
                appended.add(entry);
            } else {
                composer.groupOverrides.addFirst(entry);
            }
        }
        composer.merge(primary, group, primary.packageHeader().orElse(""), false);
        appended.forEach(entry -> composer.include(entry, true));
        for (DefaultsEntry choice : composer.groupOverrides) {
            if (composer.usedGroupOverrides.contains(choice)) continue;
            throw new BadInputException(
                    choice.origin() + " changes the group " + choice.group() + ", but no defaults list has"
                            + " it; check its name, or add it with +" + choice.group() + "=OPTION");
        }
        overrides.stream().filter(override -> !override.isGroupOverride()).forEach(composer::apply);
        return Interpolation.resolve(composer.values);
    }

    /**
     * Merges a file and its defaults.
     *
     * @param fromCommand whether a group override on the command line led to this file
     */
    private void merge(ConfigSearchPath.ConfigFile file, String group, String packageName, boolean fromCommand) {
        SourcedValue defaults = file.document().entries().get("defaults");
        List<?> items = defaults == null || defaults.value() == null ? List.of() : asList(defaults);
        String origin = defaults == null ? "" : defaults.origin();
        for (Object item : items) {
            DefaultsEntry entry = DefaultsEntry.parse(item, group, packageName, origin);
            if (entry.keyword().equals("override")) groupOverrides.add(entry);
        }
        for (Object item : items) {
            DefaultsEntry entry = DefaultsEntry.parse(item, group, packageName, origin);
            if (SELF.equals(item)) {
                mergeValues(file, packageName, fromCommand);
            } else if (item instanceof String) {
                include(entry, fromCommand);
            } else if (!entry.keyword().equals("override")) {
                includeOverridden(entry, fromCommand);
            }
        }
        if (!items.contains(SELF)) mergeValues(file, packageName, fromCommand);
    }

    private static List<?> asList(SourcedValue defaults) {
        if (defaults.value() instanceof List<?> list) return list;
        throw new BadInputException(defaults.origin() + ": defaults must be a list; start each entry with -");
    }

    /** Includes an entry's options, or those of the override that replaces them. */
    private void includeOverridden(DefaultsEntry entry, boolean fromCommand) {
        List<DefaultsEntry> matching = groupOverrides.stream()
                .filter(choice -> choice.overrides(entry))
                .toList();
        usedGroupOverrides.addAll(matching);
        DefaultsEntry choice = matching.isEmpty() ? entry : matching.getFirst();
        include(entry.withOptionsOf(choice), fromCommand || choice.origin().equals(HydraOverride.ORIGIN));
    }

    private void include(DefaultsEntry entry, boolean fromCommand) {
        if (entry.group().equals("hydra") || entry.group().startsWith("hydra/")) return;
        for (String option : entry.options()) {
            String name = DefaultsEntry.join(entry.group(), "/", option);
            Optional<ConfigSearchPath.ConfigFile> found = searchPath.find(name);
            if (found.isEmpty() && entry.keyword().equals("optional")) continue;
            if (found.isEmpty()) throw missingOption(name, option, entry.origin());
            if (includeStack.contains(name)) {
                throw new BadInputException(entry.origin() + ": " + name + " includes itself; remove that entry");
            }
            if (++includedFiles > MAX_FILES) {
                throw new BadInputException(entry.origin() + ": over " + MAX_FILES + " files are included; list fewer");
            }
            String packageName = entry.target().or(found.get()::packageHeader).orElse(entry.packageName());
            includeStack.push(name);
            merge(found.get(), name.substring(0, Math.max(0, name.lastIndexOf('/'))), packageName, fromCommand);
            includeStack.pop();
        }
    }

    private BadInputException missingOption(String name, String option, String origin) {
        List<String> known = ConfigSearchPath.builtInSiblings(name);
        return new BadInputException(origin + ": " + name
                + " is not supported, or misspelt: it is not built in, and there is no "
                + ConfigSearchPath.withoutExtension(name) + ".yaml in " + searchPath.roots() + "."
                + Suggestions.didYouMean(option, known)
                + (known.isEmpty() ? " Only navigation is built in" : " Built in there: " + String.join(", ", known)));
    }

    /** Merges the file's own keys, without its defaults. */
    private void mergeValues(ConfigSearchPath.ConfigFile file, String packageName, boolean fromCommand) {
        mergeOrder++;
        file.document().entries().forEach((key, entry) -> {
            var value = new ConfigValue(entry.value(), entry.origin(), !file.builtIn(), fromCommand, mergeOrder);
            if (!key.equals("defaults")) values.put(DefaultsEntry.join(packageName, ".", key), value);
        });
    }

    private void apply(HydraOverride override) {
        if (!override.removes()) {
            override.values()
                    .forEach((key, value) ->
                            values.put(key, new ConfigValue(value, HydraOverride.ORIGIN, true, true, mergeOrder + 1)));
        } else if (!values.keySet().removeIf(key -> (key + ".").startsWith(override.key() + "."))) {
            throw new BadInputException(override.text() + " removes nothing, as there is no such key."
                    + Suggestions.didYouMean(override.key(), values.keySet()));
        }
    }
}
