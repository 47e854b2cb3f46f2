package dev.canter.reporting.page;

import dev.canter.reporting.files.Json;
import dev.canter.reporting.files.RunFiles;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs of one experiment: they have different seeds, and agree in all that can change what they learn or score. */
record SeedGroup(String label, List<ShownRun> runs) {
    private static final Pattern INCIDENTAL = Pattern.compile(
            "seed|threads|(num|keep)_checkpoints|checkpoint_.*|tensorboard_dir|log_.*|writer_type|require_resume"
                    + "|load_resume_state_config|secret_keys|rl\\.preemption\\..*|wb\\..*"
                    + "|eval\\.(interval|episodes|repeats|seed|engine|device|best_.*|video.*)");

    /** A run that was given more time is still the same experiment. */
    private static final Set<String> BUDGET = Set.of("total_num_steps", "num_updates");

    /** Past this, the runs' names tell variants apart better than their settings do. */
    private static final int MAX_KEYS_IN_LABEL = 3;

    static List<SeedGroup> of(List<ShownRun> runs) {
        Map<Map<String, Object>, List<ShownRun>> alike = groupBy(runs, SeedGroup::experiment);
        List<String> differing = alike.keySet().stream()
                .flatMap(settings -> settings.keySet().stream())
                .distinct()
                .filter(key -> alike.keySet().stream()
                                .map(settings -> settings.get(key))
                                .distinct()
                                .count()
                        > 1)
                .toList();
        List<SeedGroup> variants = new ArrayList<>();
        alike.forEach((experiment, same) -> {
            List<List<ShownRun>> series = splitRepeatedSeeds(same);
            String label = series.size() == 1 ? label(experiment, differing) : "";
            for (List<ShownRun> seeds : series) {
                variants.add(new SeedGroup(label.isEmpty() ? names(seeds) : label, seeds));
            }
        });
        return variants;
    }

    /** What the seeds of an experiment have in common: settings, and what the manifest adds to them. */
    private static Map<String, Object> experiment(ShownRun run) {
        var essential = new LinkedHashMap<>(run.settings());
        essential.keySet().removeIf(INCIDENTAL.asMatchPredicate());
        Optional<Map<String, Json>> manifest = RunFiles.manifest(run.folder()).map(Json::fields);
        manifest.map(fields -> fields.get("ranks")).ifPresent(ranks -> essential.put("ranks", ranks.text()));
        manifest.map(fields -> fields.get("versions"))
                .map(versions -> versions.fields().get("canter"))
                .ifPresent(version -> essential.put("canter", version.text()));
        List<String> changes = RunFiles.changes(run.folder()).stream()
                .filter(change -> isEssential(change.replaceFirst("(?s):.*", "")))
                .toList();
        if (!changes.isEmpty()) essential.put("changed", changes);
        return essential;
    }

    private static boolean isEssential(String changedKey) {
        return !BUDGET.contains(changedKey) && !INCIDENTAL.matcher(changedKey).matches();
    }

    /**
     * A seed that comes twice means a copy, or a difference that no setting shows, such as edited code. Runs then stay
     * together only if they lie in one folder, as those of {@code --seeds} do, and no seed comes twice there.
     */
    private static List<List<ShownRun>> splitRepeatedSeeds(List<ShownRun> runs) {
        if (haveDistinctSeeds(runs)) return List.of(runs);
        return groupBy(runs, run -> run.folder().toAbsolutePath().normalize().resolveSibling("")).values().stream()
                .flatMap(near -> haveDistinctSeeds(near)
                        ? Stream.of(near)
                        : near.stream().map(List::of))
                .toList();
    }

    private static boolean haveDistinctSeeds(List<ShownRun> runs) {
        return runs.stream().map(run -> run.settings().get("seed")).distinct().count() == runs.size();
    }

    private static <K> Map<K, List<ShownRun>> groupBy(List<ShownRun> runs, Function<ShownRun, K> key) {
        return runs.stream().collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
    }

    /** Empty if the runs' names are to serve. */
    private static String label(Map<String, Object> experiment, List<String> differing) {
        if (differing.size() > MAX_KEYS_IN_LABEL) return "";
        return differing.stream()
                .filter(experiment::containsKey)
                .map(key -> key + "=" + experiment.get(key))
                .collect(Collectors.joining(" "));
    }

    private static String names(List<ShownRun> runs) {
        String first = runs.getFirst().name();
        return runs.size() == 1 ? first : first + " and " + (runs.size() - 1) + " more";
    }

    Map<String, Band> bands() {
        Map<String, List<Series>> curves = new LinkedHashMap<>();
        for (ShownRun run : runs) {
            run.history()
                    .curves()
                    .forEach((tag, curve) ->
                            curves.computeIfAbsent(tag, _ -> new ArrayList<>()).add(curve));
        }
        Map<String, Band> bands = new LinkedHashMap<>();
        curves.forEach((tag, same) -> bands.put(tag, Band.across(same)));
        return bands;
    }

    /** Each setting as text, with all its values where the runs differ. */
    Map<String, String> settings() {
        Map<String, Set<String>> values = new LinkedHashMap<>();
        for (ShownRun run : runs) {
            run.settings()
                    .forEach((key, value) -> values.computeIfAbsent(key, _ -> new LinkedHashSet<>())
                            .add(String.valueOf(value)));
        }
        Map<String, String> texts = new LinkedHashMap<>();
        values.forEach((key, all) -> texts.put(key, String.join(", ", all)));
        return texts;
    }
}
