package dev.canter.backends.nav.episodes;

import dev.canter.backends.nav.scenes.Goals;
import dev.canter.backends.nav.scenes.SceneId;
import dev.canter.backends.nav.scenes.SoftLazy;
import dev.canter.common.BadInputException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the episodes of an evaluation have in common with those of training. They are compared by content, so a link to
 * a file or a copy of it counts as the file.
 *
 * @param episodes how many of the evaluation's are training episodes
 * @param complete whether, in the evaluation's scenes, the two are the same set
 */
public record TrainingOverlap(long episodes, boolean complete) {
    private static final TrainingOverlap NONE = new TrainingOverlap(0, false);

    /** A watcher asks again for each checkpoint, and the files may be large. */
    private static final Map<List<Object>, TrainingOverlap> KNOWN = new ConcurrentHashMap<>();

    /** What makes two episodes the same. Their ids do not: each file counts from 0. */
    private record Content(String scene, float x, float y, float z, String category, List<Float> goal) {
        static Content of(SceneId scene, StoredEpisode episode) {
            String category = episode.goals().category();
            Goals.Goal first = episode.goals().all().getFirst();
            List<Float> goal = category.isEmpty() ? List.of(first.x(), first.y(), first.z()) : List.of();
            return new Content(scene.fileName(), episode.x(), episode.y(), episode.z(), category, goal);
        }
    }

    public static TrainingOverlap of(Request training, Request evaluation) {
        if (training.isGenerated() != evaluation.isGenerated()) return NONE;
        if (training.isGenerated()) return inHouses(training.open(), evaluation.open());
        if (training.mainFile().equals(evaluation.mainFile())
                && training.dataset()
                        .contentScenes()
                        .equals(evaluation.dataset().contentScenes())) {
            // Saves holding a large training set three times over.
            return new TrainingOverlap(evaluation.open().total(), true);
        }
        return KNOWN.computeIfAbsent(
                List.of(
                        training,
                        evaluation,
                        SoftLazy.stamp(training.mainFile()),
                        SoftLazy.stamp(evaluation.mainFile())),
                _ -> inFiles(training, evaluation));
    }

    /** A generated house has the same episodes wherever it is used. */
    private static TrainingOverlap inHouses(Episodes training, Episodes evaluation) {
        Set<SceneId> trained = Set.copyOf(training.scenes());
        long shared = IntStream.range(0, evaluation.scenes().size())
                .filter(scene -> trained.contains(evaluation.scenes().get(scene)))
                .mapToLong(evaluation::count)
                .sum();
        return new TrainingOverlap(shared, shared == evaluation.total());
    }

    private static TrainingOverlap inFiles(Request training, Request evaluation) {
        DatasetFiles scored = DatasetFiles.read(evaluation);
        Set<String> scenes =
                scored.episodes().keySet().stream().map(SceneId::fileName).collect(Collectors.toSet());
        // Of a training set with a file for each scene, only the few that can matter are read.
        Set<String> names = Stream.concat(
                        scenes.stream(),
                        scored.episodes().values().stream()
                                .flatMap(List::stream)
                                .map(episode -> String.valueOf(episode.file().getFileName())))
                .collect(Collectors.toSet());
        DatasetFiles trained;
        try {
            trained = DatasetFiles.read(training, scene -> names.stream().anyMatch(name -> name.contains(scene)));
        } catch (BadInputException notHere) {
            // A checkpoint is often scored on a machine that lacks the training set. Also thrown if no scene is shared.
            return NONE;
        }
        Set<Content> wanted = contents(scored).collect(Collectors.toSet());
        Set<Content> shared = new HashSet<>();
        contents(trained).filter(wanted::contains).forEach(shared::add);
        boolean complete = shared.size() == wanted.size()
                && contents(trained).filter(one -> scenes.contains(one.scene())).allMatch(wanted::contains);
        return new TrainingOverlap(contents(scored).filter(shared::contains).count(), complete);
    }

    private static Stream<Content> contents(DatasetFiles files) {
        return files.episodes().entrySet().stream()
                .flatMap(scene -> scene.getValue().stream().map(episode -> Content.of(scene.getKey(), episode)));
    }
}
