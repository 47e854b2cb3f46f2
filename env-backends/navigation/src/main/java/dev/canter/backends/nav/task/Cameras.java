package dev.canter.backends.nav.task;

import dev.canter.backends.nav.floor.Spot;
import dev.canter.backends.nav.scenes.Scene;
import dev.canter.backends.nav.sight.SensorRenderer;
import org.jspecify.annotations.Nullable;

/** The agent's two cameras. If they have the same optics, one picture serves both. */
final class Cameras {
    private final SenseSettings.Depth settings;
    private final @Nullable SensorRenderer depthEye;
    private final @Nullable SensorRenderer colorEye;
    private final boolean shared;
    private final float[] depth;
    private final byte[] rgb;

    Cameras(SenseSettings senses) {
        settings = senses.depth();
        boolean hasDepth = senses.sensors().contains(SenseSettings.Sensor.DEPTH);
        boolean hasColor = senses.sensors().contains(SenseSettings.Sensor.RGB);
        shared = hasDepth && hasColor && senses.rgb().optics().equals(settings.optics());
        depthEye = hasDepth ? new SensorRenderer(settings.optics()) : null;
        colorEye =
                shared ? depthEye : hasColor ? new SensorRenderer(senses.rgb().optics()) : null;
        depth = new float[hasDepth ? settings.width() * settings.height() : 0];
        rgb = new byte[hasColor ? 3 * senses.rgb().width() * senses.rgb().height() : 0];
    }

    void shoot(Scene scene, Walker walker) {
        if (depthEye != null) {
            look(depthEye, scene, walker);
            depthEye.depth(depth, settings.minDepth(), settings.maxDepth(), settings.normalizeDepth());
        }
        if (colorEye != null) {
            if (!shared) look(colorEye, scene, walker);
            colorEye.color(scene.mesh(), rgb);
        }
    }

    /** Empty without that sensor. */
    float[] depth() {
        return depth;
    }

    byte[] rgb() {
        return rgb;
    }

    static void look(SensorRenderer eye, Scene scene, Walker walker) {
        Spot spot = walker.spot();
        eye.look(scene.tree(), spot.x(), spot.y(), spot.z(), walker.yaw(), walker.tilt());
    }
}
