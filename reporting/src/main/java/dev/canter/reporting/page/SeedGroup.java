package dev.canter.reporting.page;

import com.fasterxml.jackson.databind.JsonNode;
import dev.canter.reporting.files.RunFiles;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs that a page draws as one curve. Their seeds differ, and they agree in all that can change their results. */
record SeedGroup(String label, List<PageRun> runs) {
    /** Runs that differ only in these settings are the same experiment. */
    private static final Pattern INCIDENTAL_KEYS = Pattern.compile(
            "seed|threads|(num|keep)_checkpoints|checkpoint_.*|tensorboard_dir|log_.*|writer_type|require_resume"
                    + "|load_resume_state_config|secret_keys|rl\\.preemption\\..*|wb\\..*"
                    + "|eval\\.(interval|episodes|repeats|seed|engine|device|best_.*|video.*)");

    /** A run whose budget was changed by a resume is still the same experiment. */
    private static final Set<String> BUDGET_KEYS = Set.of("total_num_steps", "num_updates");

    /** If more settings than this differ, groups are labelled by the names of their runs instead. */
    private static final int MAX_KEYS_IN_LABEL = 3;

    static List<SeedGroup> of(List<PageRun> runs) {
        Map<Map<String, Object>, List<PageRun>> byExperiment = groupBy(runs, SeedGroup::experiment);
        List<String> differingKeys = differingKeys(byExperiment.keySet());
        List<SeedGroup> groups = new ArrayList<>();
        byExperiment.forEach((experiment, members) -> {
            List<List<PageRun>> seedSets = splitRepeatedSeeds(members);
            String label = seedSets.size() == 1 ? label(experiment, differingKeys) : "";
            for (List<PageRun> seeds : seedSets) {
                groups.add(new SeedGroup(label.isEmpty() ? names(seeds) : label, seeds));
            }
        });
        return groups;
    }

    private static List<String> differingKeys(Set<Map<String, Object>> experiments) {
        Map<String, Object> first = experiments.stream().findFirst().orElse(Map.of());
        return experiments.stream()
                .flatMap(settings -> settings.keySet().stream())
                .distinct()
                .filter(key -> experiments.stream().anyMatch(other -> !Objects.equals(other.get(key), first.get(key))))
                .toList();
    }

    /** What identifies an experiment: the essential settings, the ranks, the release, and what resumes changed. */
    private static Map<String, Object> experiment(PageRun run) {
        var essential = new LinkedHashMap<>(run.settings());
        essential.keySet().removeIf(INCIDENTAL_KEYS.asMatchPredicate());
        JsonNode manifest = RunFiles.manifest(run.folder());
        manifest.optional("ranks").ifPresent(ranks -> essential.put("ranks", ranks.asText()));
        manifest.path("versions").optional("canter").ifPresent(version -> essential.put("canter", version.asText()));
        List<String> changes = RunFiles.changes(run.folder()).stream()
                .filter(change -> isEssential(change.replaceFirst("(?s):.*", "")))
                .toList();
        if (!changes.isEmpty()) essential.put("changed", changes);
        return essential;
    }

    private static boolean isEssential(String changedKey) {
        return !BUDGET_KEYS.contains(changedKey)
                && !INCIDENTAL_KEYS.matcher(changedKey).matches();
    }

    /**
     * A repeated seed means a copied run, or a difference that no setting shows, such as edited code. Runs then stay
     * together only if they share a parent folder, as those of {@code --seeds} do, and no seed is repeated in it.
     */
    private static List<List<PageRun>> splitRepeatedSeeds(List<PageRun> runs) {
        if (haveDistinctSeeds(runs)) return List.of(runs);
        return groupBy(runs, run -> run.folder().toAbsolutePath().normalize().resolveSibling("")).values().stream()
                .flatMap(siblings -> haveDistinctSeeds(siblings)
                        ? Stream.of(siblings)
                        : siblings.stream().map(List::of))
                .toList();
    }

    private static boolean haveDistinctSeeds(List<PageRun> runs) {
        return runs.stream().map(run -> run.settings().get("seed")).distinct().count() == runs.size();
    }

    private static <K> Map<K, List<PageRun>> groupBy(List<PageRun> runs, Function<PageRun, K> key) {
        return runs.stream().collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
    }

    /** The settings that set an experiment apart from the others, or an empty text if there are too many or none. */
    private static String label(Map<String, Object> experiment, List<String> differingKeys) {
        if (differingKeys.size() > MAX_KEYS_IN_LABEL) return "";
        return differingKeys.stream()
                .filter(experiment::containsKey)
                .map(key -> key + "=" + experiment.get(key))
                .collect(Collectors.joining(" "));
    }

    private static String names(List<PageRun> runs) {
        String first = runs.getFirst().name();
        return runs.size() == 1 ? first : first + " and " + (runs.size() - 1) + " more";
    }

    /** The mean curve of each tag. */
    Map<String, ConfidenceBand> bands() {
        return collectByKey(run -> run.history().curves(), ConfidenceBand::across);
    }

    /** Each setting as text, with all its values where the runs differ. */
    Map<String, String> settings() {
        return collectByKey(
                PageRun::settings,
                values -> values.stream().map(String::valueOf).distinct().collect(Collectors.joining(", ")));
    }

    /** Takes a map from each run, and combines the values that the runs have for each key. */
    private <V, R> Map<String, R> collectByKey(Function<PageRun, Map<String, V>> ofRun, Function<List<V>, R> combine) {
        Map<String, List<V>> values = new LinkedHashMap<>();
        for (PageRun run : runs) {
            ofRun.apply(run)
                    .forEach((key, value) ->
                            values.computeIfAbsent(key, _ -> new ArrayList<>()).add(value));
        }
        Map<String, R> combined = new LinkedHashMap<>();
        values.forEach((key, all) -> combined.put(key, combine.apply(all)));
        return combined;
    }
}
