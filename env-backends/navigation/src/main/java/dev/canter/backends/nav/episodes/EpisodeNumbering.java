package dev.canter.backends.nav.episodes;

/**
 * Maps the episode numbers of an evaluation to the episodes of a set. It takes 1 episode from each scene, then 2, then
 * 4 and so on, so that a short evaluation covers many scenes and a long one seldom changes scene.
 */
public final class EpisodeNumbering {
    private final EpisodeSet episodes;
    private final long total;

    public EpisodeNumbering(EpisodeSet episodes) {
        this.episodes = episodes;
        total = episodes.total();
    }

    /** Packs the scene into the high 32 bits, and the index into the low ones. Numbers past the end start over. */
    private long locate(long number) {
        long remaining = number % total;
        for (long perScene = 1; ; perScene *= 2) {
            for (int scene = 0; scene < episodes.scenes().size(); scene++) {
                long taken = Math.clamp(episodes.count(scene) - (perScene - 1), 0, perScene);
                if (remaining < taken) return (long) scene << Integer.SIZE | (perScene - 1 + remaining);
                remaining -= taken;
            }
        }
    }

    public int scene(long number) {
        return (int) (locate(number) >> Integer.SIZE);
    }

    public int index(long number) {
        return (int) locate(number);
    }
}
