package dev.canter.apps.habitat;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Suggestions;
import dev.canter.trainer.yaml.YamlDocument;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Merges a file with all that its {@code defaults} name, and then the overrides. */
final class Composer {
    private static final int MAX_FILES = 500;
    private static final String SELF = "_self_";

    private final Library library;
    private final Map<String, Value> values = new LinkedHashMap<>();
    /** Other options for entries, of which the first that fits wins. */
    private final List<Reference> choices = new ArrayList<>();

    private final Set<Reference> usedChoices = new HashSet<>();
    private final Deque<String> open = new ArrayDeque<>();
    private int files;
    private int layer;

    private Composer(Library library) {
        this.library = library;
    }

    /** Every value by its dotted key, in the order in which the keys first appear. */
    static Map<String, Value> compose(Library library, Library.Option primary, String group, List<Argument> overrides) {
        var composer = new Composer(library);
        List<Reference> appended = new ArrayList<>();
        for (Argument override : overrides.stream().filter(Argument::namesGroup).toList()) {
            Object options = override.removes() ? null : override.values().get(override.key());
            var reference = Reference.of(override.key(), options, "", "", Argument.ORIGIN);
            if (override.appends()) {
                appended.add(reference);
            } else {
                composer.choices.addFirst(reference);
            }
        }
        composer.merge(
                primary,
                group,
                primary.header().map(header -> Reference.locate(header, "")).orElse(""),
                false);
        appended.forEach(reference -> composer.include(reference, true));
        for (Reference choice : composer.choices) {
            if (composer.usedChoices.contains(choice)) continue;
            throw new BadInputException(
                    choice.origin() + " changes the group " + choice.group() + ", but no defaults list has"
                            + " it; check its name, or add it with +" + choice.group() + "=OPTION");
        }
        overrides.stream().filter(override -> !override.namesGroup()).forEach(composer::apply);
        return Interpolation.resolve(composer.values);
    }

    private void merge(Library.Option option, String group, String place, boolean chosen) {
        YamlDocument.Entry defaults = option.document().entries().get("defaults");
        List<?> entries = defaults == null || defaults.value() == null ? List.of() : asList(defaults);
        String origin = defaults == null ? "" : defaults.origin();
        for (Object entry : entries) {
            Reference reference = Reference.parse(entry, group, place, origin);
            if (reference.keyword().equals("override")) choices.add(reference);
        }
        for (Object entry : entries) {
            Reference reference = Reference.parse(entry, group, place, origin);
            if (SELF.equals(entry)) {
                mergeOwn(option, place, chosen);
            } else if (entry instanceof String) {
                include(reference, chosen);
            } else if (!reference.keyword().equals("override")) {
                choose(reference, chosen);
            }
        }
        if (!entries.contains(SELF)) mergeOwn(option, place, chosen);
    }

    private static List<?> asList(YamlDocument.Entry defaults) {
        if (defaults.value() instanceof List<?> list) return list;
        throw new BadInputException(defaults.origin() + ": defaults must be a list; start each entry with -");
    }

    private void choose(Reference entry, boolean chosen) {
        List<Reference> fitting =
                choices.stream().filter(choice -> choice.replaces(entry)).toList();
        usedChoices.addAll(fitting);
        Reference choice = fitting.isEmpty() ? entry : fitting.getFirst();
        include(
                new Reference(
                        entry.group(),
                        entry.place(),
                        entry.target(),
                        choice.options(),
                        entry.keyword(),
                        choice.origin()),
                chosen || choice.origin().equals(Argument.ORIGIN));
    }

    private void include(Reference reference, boolean chosen) {
        if (reference.group().equals("hydra") || reference.group().startsWith("hydra/")) return;
        for (String option : reference.options()) {
            String name = Reference.join(reference.group(), "/", option);
            Optional<Library.Option> found = library.find(name);
            if (found.isEmpty() && reference.keyword().equals("optional")) continue;
            if (found.isEmpty()) throw missing(name, option, reference.origin());
            if (open.contains(name)) {
                throw new BadInputException(reference.origin() + ": " + name + " includes itself; remove that entry");
            }
            if (++files > MAX_FILES) {
                throw new BadInputException(
                        reference.origin() + ": over " + MAX_FILES + " files are included; list fewer");
            }
            String place = reference
                    .target()
                    .or(() -> found.get().header().map(header -> Reference.locate(header, "")))
                    .orElse(reference.place());
            open.push(name);
            merge(found.get(), name.substring(0, Math.max(0, name.lastIndexOf('/'))), place, chosen);
            open.pop();
        }
    }

    private BadInputException missing(String name, String option, String origin) {
        List<String> known = Library.neighbours(name);
        return new BadInputException(origin + ": " + name
                + " is not supported, or misspelt: it is not built in, and there is no "
                + Library.withoutExtension(name) + ".yaml in " + library.roots() + "."
                + Suggestions.didYouMean(option, known)
                + (known.isEmpty() ? " Only navigation is built in" : " Built in there: " + String.join(", ", known)));
    }

    private void mergeOwn(Library.Option option, String place, boolean chosen) {
        Value.Source usual = option.builtIn() ? Value.Source.BUILT_IN : Value.Source.FILE;
        Value.Source source = !chosen ? usual : option.builtIn() ? Value.Source.CHOSEN : Value.Source.COMMAND;
        layer++;
        option.document().entries().forEach((key, entry) -> {
            if (!key.equals("defaults")) {
                values.put(Reference.join(place, ".", key), new Value(entry.value(), entry.origin(), source, layer));
            }
        });
    }

    private void apply(Argument override) {
        if (!override.removes()) {
            override.values()
                    .forEach((key, value) ->
                            values.put(key, new Value(value, Argument.ORIGIN, Value.Source.COMMAND, layer + 1)));
        } else if (!values.keySet().removeIf(key -> (key + ".").startsWith(override.key() + "."))) {
            throw new BadInputException(override.text() + " removes nothing, as there is no such key."
                    + Suggestions.didYouMean(override.key(), values.keySet()));
        }
    }
}
