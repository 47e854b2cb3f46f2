package dev.canter.backends.nav.scenes;

import java.util.List;

/** Where an episode ends well: a point, or all objects of a category. Episodes share one, so it equals only itself. */
public final class Goals {
    /**
     * One of them.
     *
     * @param viewPoints x, y and z of each place from which an object counts as found
     */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    public record Goal(float x, float y, float z, float[] viewPoints, int objectNameId) {
        public static final float[] NO_VIEW_POINTS = {};
    }

    private final String category;
    private final List<Goal> all;

    /** The category of a point is empty. */
    public Goals(String category, List<Goal> all) {
        this.category = category;
        this.all = List.copyOf(all);
    }

    public String category() {
        return category;
    }

    public List<Goal> all() {
        return all;
    }
}
