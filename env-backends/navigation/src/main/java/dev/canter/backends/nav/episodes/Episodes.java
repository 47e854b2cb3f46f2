package dev.canter.backends.nav.episodes;

import dev.canter.backends.nav.scenes.ActiveEpisode;
import dev.canter.backends.nav.scenes.SceneId;
import dev.canter.backends.nav.scenes.TripDrawer;
import dev.canter.common.BadInputException;
import java.util.List;

/** Episodes by scene. Any number of threads may share them. */
public interface Episodes {
    /** Each has at least one episode. */
    List<SceneId> scenes();

    int count(int scene);

    /** The episode's id within its scene. */
    String id(int scene, int index);

    /**
     * Whether an episode can be played. This may load its scene, and then prints the impossible ones of that scene.
     *
     * @throws BadInputException once it is known that none of the whole set is possible
     */
    default boolean isPossible(int scene, int index) {
        return true;
    }

    /** Loads every scene that has not been checked, and throws {@link BadInputException} for an impossible episode. */
    default void requireAllPossible() {}

    /** How many impossible episodes were taken out of the set when it was opened. */
    default long leftOut() {
        return 0;
    }

    /** Lines for the log that name those. */
    default List<String> describeLeftOut() {
        return List.of();
    }

    /** Lines for the log that name the episodes which {@link #isPossible} has found impossible so far. */
    default List<String> describePassedOver() {
        return List.of();
    }

    /** Lays an episode out, and loads its scene if need be. Throws {@link BadInputException} if it is impossible. */
    void begin(int scene, int index, TripDrawer drawer, ActiveEpisode trip);

    /** Tells an episode from all others, in videos and results. */
    default String name(int scene, int index) {
        return scenes().get(scene).name() + " #" + id(scene, index);
    }

    /** Where they are from, and anything else worth saying of them. */
    String origin();

    default long total() {
        long total = 0;
        for (int scene = 0; scene < scenes().size(); scene++) total += count(scene);
        return total;
    }
}
