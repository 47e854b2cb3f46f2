package dev.canter.env.robot;

import java.util.List;

/** Which geoms of a model can touch, and whose friction a contact takes. */
public interface Collisions {
    /** Two geoms for which the model lists contact settings that override their own. */
    record Pair(int first, int second, boolean hasFriction) {}

    /** The listed pairs, in the order of {@link dev.canter.env.sim.PhysicsParameter#PAIR_FRICTION}. */
    List<Pair> pairs();

    /** Whether two geoms can touch under their own settings. False if they are a {@link Pair}. */
    boolean collide(int first, int second);

    /** Whether one of a body's own geoms can touch anything. */
    boolean canTouch(int body);

    /** A contact uses the friction of the geom with the higher priority, or the greater friction if they are equal. */
    int priority(int geom);

    /** False for a geom that asks for frictionless contacts. */
    boolean hasFriction(int geom);
}
