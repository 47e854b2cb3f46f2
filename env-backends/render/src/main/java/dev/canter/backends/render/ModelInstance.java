package dev.canter.backends.render;

import dev.canter.env.scene.Color;
import dev.canter.env.scene.Pose;

/** A model with its pose, scale and colour in the scene. The colour is in linear light. */
record ModelInstance(TriangleModel model, Pose pose, double scale, Color color, Role role) {
    /** Instances are drawn in this order. */
    enum Role {
        /** Opaque, and casts a shadow. */
        SOLID,
        FLOOR,
        /** Blended over what is behind it. */
        TRANSPARENT
    }
}
