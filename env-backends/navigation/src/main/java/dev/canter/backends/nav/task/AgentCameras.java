package dev.canter.backends.nav.task;

import dev.canter.backends.nav.camera.CameraOptics;
import dev.canter.backends.nav.camera.SensorRenderer;
import dev.canter.backends.nav.floor.FloorPoint;
import dev.canter.backends.nav.scenes.NavScene;
import org.jspecify.annotations.Nullable;

/** The agent's depth and colour cameras. If they have the same size and mounting, the view is rasterised only once. */
final class AgentCameras {
    private final SenseSettings.Depth settings;
    private final @Nullable SensorRenderer depthCamera;
    private final @Nullable SensorRenderer rgbCamera;
    private final boolean shared;
    private final float[] depth;
    private final byte[] rgb;

    AgentCameras(SenseSettings senses) {
        settings = senses.depth();
        boolean hasDepth = senses.sensors().contains(SenseSettings.Sensor.DEPTH);
        boolean hasColor = senses.sensors().contains(SenseSettings.Sensor.RGB);
        CameraOptics rgbOptics = senses.rgb();
        shared = hasDepth && hasColor && rgbOptics.equals(settings.optics());
        depthCamera = hasDepth ? new SensorRenderer(settings.optics()) : null;
        rgbCamera = shared ? depthCamera : hasColor ? new SensorRenderer(rgbOptics) : null;
        depth = new float[hasDepth ? settings.width() * settings.height() : 0];
        rgb = new byte[hasColor ? 3 * rgbOptics.width() * rgbOptics.height() : 0];
    }

    void render(NavScene scene, AgentMotion agent) {
        if (depthCamera != null) {
            look(depthCamera, scene, agent);
            depthCamera.depth(depth, settings.minDepth(), settings.maxDepth(), settings.normalizeDepth());
        }
        if (rgbCamera != null) {
            if (!shared) look(rgbCamera, scene, agent);
            rgbCamera.color(scene.mesh(), rgb);
        }
    }

    /** The last depth image. It is empty if the agent has no such sensor, and so is {@link #rgb()}. */
    float[] depth() {
        return depth;
    }

    byte[] rgb() {
        return rgb;
    }

    static void look(SensorRenderer renderer, NavScene scene, AgentMotion agent) {
        FloorPoint position = agent.position();
        renderer.look(scene.bvh(), position.x(), position.y(), position.z(), agent.yaw(), agent.tilt());
    }
}
