package dev.canter.env.scene;

import java.util.List;

/**
 * All that one picture shows, in the world's frame.
 *
 * @param target the point that the camera looks at, with any tracking worked out
 */
public record Scene(List<Solid> solids, List<Overlay> overlays, Camera camera, Point target) {
    public Scene {
        solids = List.copyOf(solids);
        overlays = List.copyOf(overlays);
    }

    public Point eye() {
        return target.minus(camera.forward().times(camera.camDistance()));
    }
}
