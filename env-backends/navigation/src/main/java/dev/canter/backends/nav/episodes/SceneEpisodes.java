package dev.canter.backends.nav.episodes;

import dev.canter.backends.nav.floor.Floor;
import dev.canter.backends.nav.floor.FloorPoint;
import dev.canter.backends.nav.floor.ShortestPaths;
import dev.canter.backends.nav.scenes.DistanceTo;
import dev.canter.backends.nav.scenes.Goals;
import dev.canter.backends.nav.scenes.NavScene;
import dev.canter.backends.nav.scenes.SceneId;
import dev.canter.backends.nav.scenes.SoftLazy;
import dev.canter.common.BadInputException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The stored episodes of one scene. They are checked once, when the result is first needed, which loads the scene. */
final class SceneEpisodes {
    private static final int MAX_LISTED_FAULTS = 10;

    final List<StoredEpisode> episodes;
    private final SceneId id;
    private final DatasetRequest request;
    private final SoftLazy<NavScene> scene;
    private volatile @Nullable CheckResult result;
    private volatile boolean reported;

    /** The indices of the impossible episodes, a text that names the first ones with their faults, and a remedy. */
    private record CheckResult(BitSet impossible, String faults, String advice) {}

    SceneEpisodes(SceneId id, List<StoredEpisode> episodes, DatasetRequest request) {
        this.id = id;
        this.episodes = episodes;
        this.request = request;
        SoftLazy<NavScene> shared = NavScene.shared(id, request.body());
        scene = new SoftLazy<>(() -> {
            NavScene loaded = shared.get();
            if (request.textures()) loaded.mesh().requireTextures();
            return loaded;
        });
    }

    NavScene scene() {
        return scene.get();
    }

    /** The first call prints the scene's impossible episodes, because the caller will skip them silently. */
    boolean isPossible(int index) {
        if (!reported) report();
        return !check().impossible().get(index);
    }

    /** Whether the scene has been checked, and has no possible episode. This loads no scene. */
    boolean isKnownToBeImpossible() {
        CheckResult known = result;
        return known != null && known.impossible().cardinality() == episodes.size();
    }

    void requirePossible(int index) {
        if (check().impossible().get(index)) requireAllPossible();
    }

    void requireAllPossible() {
        if (!check().impossible().isEmpty()) throw new BadInputException(check().faults() + check().advice());
    }

    /** A line for the log, if some episodes are impossible. */
    Optional<String> describeImpossible() {
        if (check().impossible().isEmpty()) return Optional.empty();
        return Optional.of("Left out " + check().impossible().cardinality() + " of the " + episodes.size()
                + " episodes in " + id.name() + ": " + check().faults());
    }

    /** The line that {@link #isPossible} has printed, if any. This loads no scene. */
    Optional<String> describePassedOver() {
        return reported ? describeImpossible() : Optional.empty();
    }

    /** A copy without the impossible episodes. Throws {@link BadInputException} if the scene cannot be loaded. */
    SceneEpisodes onlyPossible() {
        scene();
        IntStream possible = IntStream.range(0, episodes.size())
                .filter(i -> !check().impossible().get(i));
        var rest = new SceneEpisodes(id, possible.mapToObj(episodes::get).toList(), request);
        rest.result = new CheckResult(new BitSet(), "", "");
        return rest;
    }

    private synchronized void report() {
        if (!reported) describeImpossible().ifPresent(System.err::println);
        reported = true;
    }

    private synchronized CheckResult check() {
        CheckResult known = result;
        if (known == null) known = findImpossible();
        result = known;
        return known;
    }

    private CheckResult findImpossible() {
        var impossible = new BitSet();
        NavScene loaded;
        try {
            loaded = scene();
        } catch (BadInputException unusableScene) {
            impossible.set(0, episodes.size());
            return new CheckResult(impossible, String.valueOf(unusableScene.getMessage()), "");
        }
        List<String> faults = new ArrayList<>();
        for (int index = 0; index < episodes.size(); index++) {
            String fault = faultOf(episodes.get(index), loaded);
            if (fault == null) continue;
            impossible.set(index);
            if (faults.size() < MAX_LISTED_FAULTS) faults.add(episodes.get(index) + " " + fault);
        }
        int count = impossible.cardinality();
        if (count > MAX_LISTED_FAULTS) faults.add("and so on");
        String advice = count == episodes.size() && count > 1
                ? ": all " + count + " episodes are impossible in " + id + ". " + NavScene.FLOOR_HINT
                : ": that makes " + count + " of the " + episodes.size() + " in " + id
                        + ". Check env.body, or leave them out with env.dataset.skip_bad_episodes=true";
        return new CheckResult(impossible, String.join("; ", faults), advice);
    }

    /** Why an episode is impossible, or null if it is possible. */
    private @Nullable String faultOf(StoredEpisode episode, NavScene loaded) {
        var start = new FloorPoint();
        if (!loaded.floor().snap(episode.x(), episode.y(), episode.z(), Floor.SNAP_DISTANCE, start)) {
            return "starts off the floor, at " + List.of(episode.x(), episode.y(), episode.z());
        }
        DistanceTo distanceTo = request.distanceTo();
        Goals goals = episode.goals();
        // Only the targets are needed here, so the paths to an episode's own points are not solved.
        ShortestPaths paths = goals.arePoints() ? new ShortestPaths() : loaded.pathsTo(goals, distanceTo);
        if (goals.arePoints()) loaded.setTargets(paths, goals, distanceTo, new FloorPoint());
        if (paths.targetCount() == 0) {
            return distanceTo == DistanceTo.POINT ? "has its goal off the floor" : "has no view point on the floor";
        }
        for (int i = 0; i < paths.targetCount(); i++) {
            if (loaded.floor().connects(start, paths.target(i))) return null;
        }
        return "cannot reach its goal";
    }
}
