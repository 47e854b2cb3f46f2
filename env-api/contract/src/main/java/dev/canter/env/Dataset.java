package dev.canter.env;

import java.util.List;

/** A fixed list of episodes, from which {@link Episode#number()} picks. Numbers past its end start over. */
public interface Dataset {
    /** At least 1. */
    long episodes();

    /** What the results of an evaluation call an episode. */
    String name(long episode);

    /** How many more episodes it has that cannot be played. An evaluation gives the count beside its score. */
    default long leftOut() {
        return 0;
    }

    /** Lines for the start of a run's log. */
    default List<String> describe() {
        return List.of();
    }
}
