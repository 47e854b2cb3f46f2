package dev.canter.backends.nav.episodes;

import dev.canter.backends.nav.scenes.Goals;
import dev.canter.backends.nav.scenes.SceneId;
import dev.canter.common.BadInputException;
import dev.canter.env.scene.Point;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How far the episodes of an evaluation overlap with those of training. Episodes are compared by content, so that a
 * link to the training file or a copy of it is recognised.
 *
 * @param episodes how many of the evaluation's episodes are training episodes
 * @param complete whether, in the evaluation's scenes, the two sets are the same
 */
public record TrainingOverlap(long episodes, boolean complete) {
    private static final TrainingOverlap NONE = new TrainingOverlap(0, false);

    /** Results are cached because an evaluation that watches a run asks for each checkpoint, and files may be large. */
    private static final Map<List<Object>, TrainingOverlap> CACHE = new ConcurrentHashMap<>();

    /** What makes two episodes the same. Their ids are not part of it, as each file numbers its episodes from 0. */
    private record Content(String scene, float x, float y, float z, String category, Point goal) {
        static Content of(SceneId scene, StoredEpisode episode) {
            Goals goals = episode.goals();
            Point goal = goals.arePoints() ? goals.all().getFirst().position() : Point.ORIGIN;
            return new Content(scene.fileName(), episode.x(), episode.y(), episode.z(), goals.category(), goal);
        }
    }

    public static TrainingOverlap of(DatasetRequest training, DatasetRequest evaluation) {
        if (training.isGenerated() != evaluation.isGenerated()) return NONE;
        if (training.isGenerated()) return inHouses(training.open(), evaluation.open());
        List<String> trainedScenes = training.dataset().contentScenes();
        if (training.mainFile().equals(evaluation.mainFile())
                && trainedScenes.equals(evaluation.dataset().contentScenes())) {
            // Comparing a large training set with itself would hold three copies of it in memory.
            return new TrainingOverlap(evaluation.open().total(), true);
        }
        String versions = SceneId.versionOf(training.mainFile()) + " " + SceneId.versionOf(evaluation.mainFile());
        return CACHE.computeIfAbsent(List.of(training, evaluation, versions), _ -> inFiles(training, evaluation));
    }

    /** A generated house has the same episodes wherever it is used. */
    private static TrainingOverlap inHouses(EpisodeSet training, EpisodeSet evaluation) {
        Set<SceneId> trained = Set.copyOf(training.scenes());
        long shared = IntStream.range(0, evaluation.scenes().size())
                .filter(scene -> trained.contains(evaluation.scenes().get(scene)))
                .mapToLong(evaluation::count)
                .sum();
        return new TrainingOverlap(shared, shared == evaluation.total());
    }

    private static TrainingOverlap inFiles(DatasetRequest training, DatasetRequest evaluation) {
        DatasetFiles scored = DatasetFiles.read(evaluation);
        Set<String> scenes =
                scored.episodes().keySet().stream().map(SceneId::fileName).collect(Collectors.toSet());
        // Of the per-scene training files, read only those named after a scene or a file of the evaluation.
        Set<String> names = new HashSet<>(scenes);
        for (List<StoredEpisode> inScene : scored.episodes().values()) {
            inScene.forEach(episode -> names.add(String.valueOf(episode.file().getFileName())));
        }
        DatasetFiles trained;
        try {
            trained = DatasetFiles.read(training, scene -> names.stream().anyMatch(name -> name.contains(scene)));
        } catch (BadInputException notHere) {
            // A checkpoint is often scored on a machine that lacks the training set. Also thrown if no scene is shared.
            return NONE;
        }
        Set<Content> evaluated = contents(scored).collect(Collectors.toSet());
        Set<Content> shared = new HashSet<>();
        contents(trained).filter(evaluated::contains).forEach(shared::add);
        boolean complete = shared.size() == evaluated.size()
                && contents(trained).filter(one -> scenes.contains(one.scene())).allMatch(evaluated::contains);
        return new TrainingOverlap(contents(scored).filter(shared::contains).count(), complete);
    }

    private static Stream<Content> contents(DatasetFiles files) {
        return files.episodes().entrySet().stream()
                .flatMap(scene -> scene.getValue().stream().map(episode -> Content.of(scene.getKey(), episode)));
    }
}
