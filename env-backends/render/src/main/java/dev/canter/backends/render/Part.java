package dev.canter.backends.render;

import dev.canter.env.scene.Color;
import dev.canter.env.scene.Pose;

/**
 * A model in its place.
 *
 * @param color in linear light
 */
record Part(Model model, Pose pose, double scale, Color color, Role role) {
    /** Parts are drawn in this order. */
    enum Role {
        /** Opaque, and casts a shadow. */
        SOLID,
        FLOOR,
        /** Blended over what is behind it. */
        GLASS
    }
}
