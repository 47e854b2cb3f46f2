package dev.canter.backends.nav.scenes;

import dev.canter.env.scene.Point;
import java.util.List;

/**
 * The goals of an episode: points, or all objects of one category in a scene. It is compared by identity, because
 * episodes share an instance and {@link NavScene} caches paths under it.
 */
public final class Goals {
    /** One point or object. {@code viewPoints} has x, y and z of each position from which an object counts as found. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    public record Goal(float x, float y, float z, float[] viewPoints, int objectNameId) {
        public static final float[] NO_VIEW_POINTS = {};

        public Point position() {
            return new Point(x, y, z);
        }
    }

    private final String category;
    private final List<Goal> all;

    /** The category is empty for points. */
    public Goals(String category, List<Goal> all) {
        this.category = category;
        this.all = List.copyOf(all);
    }

    public String category() {
        return category;
    }

    public boolean arePoints() {
        return category.isEmpty();
    }

    public List<Goal> all() {
        return all;
    }
}
