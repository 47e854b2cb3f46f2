package dev.canter.backends.nav.episodes;

import dev.canter.backends.nav.scenes.ActiveEpisode;
import dev.canter.backends.nav.scenes.EpisodeSampler;
import dev.canter.backends.nav.scenes.SceneId;
import dev.canter.common.BadInputException;
import java.util.List;

/**
 * The episodes of one split, from files or generated. An episode is addressed by the index of its scene and its index
 * within that scene. Threads may share a set.
 *
 * <p>An episode is impossible if it starts off the floor or cannot reach its goal. Only files can have such episodes.
 */
public interface EpisodeSet {
    /** Each scene has at least one episode. */
    List<SceneId> scenes();

    int count(int scene);

    /** Sets an episode up in {@code out}, and may load its scene. Throws {@link BadInputException} if impossible. */
    void setUp(int scene, int index, EpisodeSampler sampler, ActiveEpisode out);

    /** Where the episodes come from, for the log. */
    String origin();

    /** The episode's id within its scene. */
    default String id(int scene, int index) {
        return String.valueOf(index);
    }

    /** The episode's name in videos and results. */
    default String name(int scene, int index) {
        return scenes().get(scene).name() + " #" + id(scene, index);
    }

    default long total() {
        long total = 0;
        for (int scene = 0; scene < scenes().size(); scene++) total += count(scene);
        return total;
    }

    /**
     * Whether an episode can be played. The first call for a scene may load it, and prints its impossible episodes.
     *
     * @throws BadInputException once every episode of the set is known to be impossible
     */
    default boolean isPossible(int scene, int index) {
        return true;
    }

    /** Loads every scene that has not been checked, and throws {@link BadInputException} for an impossible episode. */
    default void requireAllPossible() {}

    /** How many impossible episodes {@code skip_bad_episodes} removed when the set was opened. */
    default long leftOut() {
        return 0;
    }

    /** Lines for the log that name the episodes counted by {@link #leftOut()}. */
    default List<String> describeLeftOut() {
        return List.of();
    }

    /** Lines for the log that name the episodes which {@link #isPossible} has found impossible so far. */
    default List<String> describePassedOver() {
        return List.of();
    }
}
