package dev.canter.backends.nav.episodes;

import dev.canter.backends.nav.scenes.Scene;
import dev.canter.backends.nav.scenes.SceneId;
import dev.canter.backends.nav.scenes.SoftLazy;
import dev.canter.backends.nav.scenes.TripDrawer;
import dev.canter.common.BadInputException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The stored episodes of one scene. They are checked once, when that is first needed, which loads the scene. */
final class SceneEpisodes {
    private static final int NAMED = 10;

    private final SceneId id;
    private final List<StoredEpisode> episodes;
    private final Request request;
    private final SoftLazy<Scene> scene;
    private volatile @Nullable Findings findings;
    private volatile boolean reported;

    /**
     * @param impossible by their places in the scene
     * @param faults names the first of those and what is wrong with them
     * @param advice what to do about it
     */
    private record Findings(BitSet impossible, String faults, String advice) {}

    SceneEpisodes(SceneId id, List<StoredEpisode> episodes, Request request) {
        this.id = id;
        this.episodes = episodes;
        this.request = request;
        SoftLazy<Scene> shared = Scene.shared(id, request.body());
        scene = new SoftLazy<>(() -> {
            Scene loaded = shared.get();
            if (request.textures()) loaded.mesh().requireTextures();
            return loaded;
        });
    }

    List<StoredEpisode> episodes() {
        return episodes;
    }

    Scene scene() {
        return scene.get();
    }

    /** The first call prints the impossible episodes, since whoever asks will pass over them. */
    boolean isPossible(int index) {
        if (!reported) report();
        return !findings().impossible().get(index);
    }

    /** False until the scene has been checked. */
    boolean isKnownToBeImpossible() {
        Findings known = findings;
        return known != null && known.impossible().cardinality() == episodes.size();
    }

    void requirePossible(int index) {
        if (findings().impossible().get(index)) requireAllPossible();
    }

    void requireAllPossible() {
        Findings found = findings();
        if (!found.impossible().isEmpty()) throw new BadInputException(found.faults() + found.advice());
    }

    /** A line for the log, if some are impossible. */
    Optional<String> describeImpossible() {
        Findings found = findings();
        if (found.impossible().isEmpty()) return Optional.empty();
        return Optional.of("Left out " + found.impossible().cardinality() + " of the " + episodes.size()
                + " episodes in " + id.name() + ": " + found.faults());
    }

    /** The same line, once {@link #isPossible} has been asked. This loads no scene. */
    Optional<String> describePassedOver() {
        return reported ? describeImpossible() : Optional.empty();
    }

    /** Drops the impossible ones. Throws {@link BadInputException} if the scene itself cannot be used. */
    SceneEpisodes onlyPossible() {
        scene();
        BitSet impossible = findings().impossible();
        var rest = new SceneEpisodes(
                id,
                IntStream.range(0, episodes.size())
                        .filter(index -> !impossible.get(index))
                        .mapToObj(episodes::get)
                        .toList(),
                request);
        rest.findings = new Findings(new BitSet(), "", "");
        return rest;
    }

    private synchronized void report() {
        if (!reported) describeImpossible().ifPresent(System.err::println);
        reported = true;
    }

    private Findings findings() {
        Findings known = findings;
        return known != null ? known : inspectOnce();
    }

    private synchronized Findings inspectOnce() {
        Findings known = findings;
        if (known == null) known = inspect();
        findings = known;
        return known;
    }

    private Findings inspect() {
        var impossible = new BitSet();
        Inspection inspection;
        try {
            inspection = new Inspection(scene(), request.distanceTo());
        } catch (BadInputException unusableScene) {
            impossible.set(0, episodes.size());
            return new Findings(impossible, String.valueOf(unusableScene.getMessage()), "");
        }
        List<String> faults = new ArrayList<>();
        for (int index = 0; index < episodes.size(); index++) {
            Optional<String> fault = inspection.fault(episodes.get(index));
            if (fault.isEmpty()) continue;
            impossible.set(index);
            if (faults.size() < NAMED) faults.add(episodes.get(index) + " " + fault.get());
        }
        int count = impossible.cardinality();
        if (count > NAMED) faults.add("and so on");
        String advice = count == episodes.size() && count > 1
                ? ": all " + count + " episodes are impossible in " + id + ". " + TripDrawer.FLOOR_HINT
                : ": that makes " + count + " of the " + episodes.size() + " in " + id
                        + ". Check env.body, or leave them out with env.dataset.skip_bad_episodes=true";
        return new Findings(impossible, String.join("; ", faults), advice);
    }
}
