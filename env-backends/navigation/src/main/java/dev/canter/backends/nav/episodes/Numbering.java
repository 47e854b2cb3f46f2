package dev.canter.backends.nav.episodes;

/**
 * Gives the episodes of a set the numbers by which an evaluation asks for them. It takes 1 from each scene, then 2,
 * then 4 and so on: a short evaluation covers many scenes, and a long one seldom changes scene.
 */
public final class Numbering {
    private final Episodes episodes;
    private final long total;

    public Numbering(Episodes episodes) {
        this.episodes = episodes;
        total = episodes.total();
    }

    /** An episode's scene in the high half, and its place there in the low one. Numbers past the end start over. */
    private long locate(long number) {
        long left = number % total;
        for (long share = 1; ; share *= 2) {
            for (int scene = 0; scene < episodes.scenes().size(); scene++) {
                long taken = Math.clamp(episodes.count(scene) - (share - 1), 0, share);
                if (left < taken) return (long) scene << Integer.SIZE | (share - 1 + left);
                left -= taken;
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
