package dev.canter.trainer.config;

import dev.canter.common.internal.Suggestions;
import dev.canter.common.validation.Problems;
import dev.canter.trainer.yaml.SourcedValue;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Writes the error messages for keys that a run does not have, with a suggestion of what was probably meant.
 *
 * @param known the keys of this run
 * @param trainersByKey for each key that belongs to trainers, the names of those trainers
 */
record UnknownKeys(Set<String> known, Map<String, List<String>> trainersByKey) {
    private static final int MAX_LISTED = 20;
    private static final int MAX_SUGGESTIONS = 3;

    /** Maps the names that other libraries use to Canter's keys. */
    private static final Map<String, String> OTHER_NAMES = Map.ofEntries(
            Map.entry("learning_rate", "rl.ppo.lr"),
            Map.entry("n_steps", "rl.ppo.num_steps"),
            Map.entry("n_epochs", "rl.ppo.ppo_epoch"),
            Map.entry("epochs", "rl.ppo.ppo_epoch"),
            Map.entry("update_epochs", "rl.ppo.ppo_epoch"),
            Map.entry("batch_size", "rl.ppo.num_mini_batch"),
            Map.entry("gae_lambda", "rl.ppo.tau"),
            Map.entry("clip_range", "rl.ppo.clip_param"),
            Map.entry("clip_coef", "rl.ppo.clip_param"),
            Map.entry("ent_coef", "rl.ppo.entropy_coef"),
            Map.entry("vf_coef", "rl.ppo.value_loss_coef"),
            Map.entry("n_envs", "num_environments"),
            Map.entry("num_envs", "num_environments"),
            Map.entry("n_timesteps", "total_num_steps"),
            Map.entry("total_timesteps", "total_num_steps"),
            Map.entry("hidden_size", "policy.hidden"),
            Map.entry("net_arch", "policy.hidden"),
            Map.entry("env", "env.id"),
            Map.entry("trainer", "trainer_name"));

    void report(Map<String, SourcedValue> unknown, Problems problems) {
        // A section heading whose settings are all commented out is read as a key without a value, and is no error.
        var faults = unknown.entrySet().stream()
                .filter(entry -> entry.getValue().value() != null || !isHeading(entry.getKey()))
                .toList();
        faults.stream()
                .limit(MAX_LISTED)
                .forEach(entry ->
                        problems.add(explain(entry.getKey(), entry.getValue().origin())));
        if (faults.size() > MAX_LISTED) problems.add("and " + (faults.size() - MAX_LISTED) + " more unknown keys");
    }

    private String explain(String key, String origin) {
        String subject = key + " (from " + origin + ")";
        List<String> trainers = trainersByKey.get(key);
        if (trainers != null) {
            return subject + " applies only to trainer_name = " + String.join(" or ", trainers)
                    + ": remove it, or choose that trainer";
        }
        List<String> meant = suggest(key);
        if (!meant.isEmpty()) return subject + " is not a setting. Did you mean " + String.join(" or ", meant) + "?";
        String section = isHeading(key) ? key + "." : sectionOf(key);
        List<String> neighbours =
                known.stream().filter(name -> name.startsWith(section)).toList();
        return subject + " is not a setting. "
                + (section.isEmpty() || neighbours.isEmpty()
                        ? "Remove it; `canter config` shows all settings"
                        : "Known there: " + String.join(", ", neighbours));
    }

    /** Tries in turn: a key with too long a prefix, another library's name, a key in another section, a misspelling. */
    private List<String> suggest(String key) {
        List<String> all = Stream.concat(known.stream(), trainersByKey.keySet().stream())
                .distinct()
                .toList();
        Optional<String> withoutPrefix =
                all.stream().filter(name -> key.endsWith("." + name)).max(Comparator.comparingInt(String::length));
        if (withoutPrefix.isPresent()) return List.of(withoutPrefix.get());

        String leaf = leafOf(key);
        if (OTHER_NAMES.containsKey(leaf) && withLeaf(leaf, all).isEmpty()) return List.of(OTHER_NAMES.get(leaf));
        if (isHeading(key)) return List.of();
        List<String> siblings = all.stream()
                .filter(name -> sectionOf(name).equals(sectionOf(key)))
                .toList();
        // A section with a key "term" is a named entry. Entries have similar keys, so suggest only those of this one.
        if (siblings.contains(sectionOf(key) + "term")) return withSimilarLeaf(leaf, siblings);
        for (var guess : List.of(withLeaf(leaf, all), withSimilarLeaf(leaf, siblings), withSimilarLeaf(leaf, all))) {
            if (guess.size() > MAX_SUGGESTIONS) {
                return siblings.isEmpty()
                        ? Suggestions.nearest(key, guess).stream().toList()
                        : List.of();
            }
            if (!guess.isEmpty()) return guess;
        }
        // Within an existing section, the common prefix would make every short name look similar.
        boolean inSection = key.contains(".") && !siblings.isEmpty();
        return inSection ? List.of() : Suggestions.nearest(key, all).stream().toList();
    }

    private boolean isHeading(String key) {
        String start = key + ".";
        return Stream.concat(known.stream(), trainersByKey.keySet().stream()).anyMatch(name -> name.startsWith(start));
    }

    private static List<String> withSimilarLeaf(String leaf, List<String> keys) {
        return Suggestions.nearest(leaf, keys.stream().map(UnknownKeys::leafOf).toList())
                .map(nearest -> withLeaf(nearest, keys))
                .orElse(List.of());
    }

    private static List<String> withLeaf(String leaf, List<String> keys) {
        return keys.stream().filter(key -> leafOf(key).equals(leaf)).toList();
    }

    private static String sectionOf(String key) {
        return key.substring(0, key.lastIndexOf('.') + 1);
    }

    /** The part of a key after its last dot. */
    private static String leafOf(String key) {
        return key.substring(key.lastIndexOf('.') + 1);
    }
}
