package dev.canter.env.robot;

import java.util.List;

/** Which geoms of a model can touch, and whose friction a contact takes. */
public interface Collisions {
    /** Two geoms whose contact has settings of its own, in place of theirs. */
    record Pair(int first, int second, boolean hasFriction) {}

    /** In the order of {@link dev.canter.env.sim.PhysicsParameter#PAIR_FRICTION}. */
    List<Pair> pairs();

    /** Whether two geoms can touch with their own settings, which those of a {@link Pair} do not. */
    boolean collide(int first, int second);

    /** Whether one of a body's own geoms can touch anything. */
    boolean canTouch(int body);

    /** A contact takes the friction of the geom with the higher priority, and between equals the greater. */
    int priority(int geom);

    /** False for a geom that asks for frictionless contacts. */
    boolean hasFriction(int geom);
}
