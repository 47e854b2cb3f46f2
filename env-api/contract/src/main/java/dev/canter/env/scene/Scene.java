package dev.canter.env.scene;

import java.util.List;

/**
 * Everything that a {@link Renderer} draws in one picture, in world coordinates.
 *
 * @param target the point that the camera looks at, which for a tracking camera is the tracked row's focus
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
