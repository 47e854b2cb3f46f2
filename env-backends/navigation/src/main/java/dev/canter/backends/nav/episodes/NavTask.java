package dev.canter.backends.nav.episodes;

/** What the agent is to find. */
public enum NavTask {
    /** A point whose position it is told. */
    POINTNAV,
    /** Any object of a category. */
    OBJECTNAV
}
