package dev.canter.env;

import java.util.List;

/** A fixed list of episodes, from which {@link Episode#number()} picks. Numbers past its end start over. */
public interface Dataset {
    /** The number of episodes, at least 1. */
    long episodes();

    /** The name of an episode in the results of an evaluation. */
    String name(long episode);

    /** How many further episodes were left out as unplayable. An evaluation shows the count beside its score. */
    default long leftOut() {
        return 0;
    }

    /** Lines for the start of a run's log. */
    default List<String> describe() {
        return List.of();
    }
}
