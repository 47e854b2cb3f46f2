package dev.canter.env.scene;

import dev.canter.common.BadInputException;
import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A camera that orbits the point it looks at. Angles are in degrees, and at an azimuth of 90 it looks along +y. */
public record Camera(
        @Setting(value = "2", doc = "Metres from the point looked at.")
        double camDistance,

        @Setting(value = "-20", doc = "From -90, straight down, to 90.")
        double camElevation,

        @Setting(value = "90", doc = "The heading of the view; 90 looks along +y.")
        double camAzimuth,

        @Setting(value = "[]", doc = "The point looked at, unless tracking; [] is the middle of the grid.")
        List<Double> camLookat,

        @Setting(value = "false", doc = "Whether to follow one row.")
        boolean camTracking,

        @Setting(value = "0", doc = "The row to follow.") int camTrackingEnvIdx,

        @Setting(value = "2", doc = "How many of its nearest neighbours are drawn too.")
        int camTrackingExtraEnvs,

        @Setting(value = "45", doc = "The vertical field of view.")
        double camFov) {
    public static final Camera DEFAULT = new Camera(2, -20, 90, List.of(), false, 0, 2, 45);

    public Camera {
        camLookat = List.copyOf(camLookat);
        boolean isPoint = camLookat.size() == 3 && camLookat.stream().allMatch(Double::isFinite);
        new Problems()
                .positive("cam_distance", camDistance)
                .require(Math.abs(camElevation) <= 90, "cam_elevation", camElevation, "from -90 to 90")
                .require(Double.isFinite(camAzimuth), "cam_azimuth", camAzimuth, "a finite number")
                .require(camLookat.isEmpty() || isPoint, "cam_lookat", camLookat, "three finite numbers")
                .atLeast("cam_tracking_env_idx", camTrackingEnvIdx, 0)
                .atLeast("cam_tracking_extra_envs", camTrackingExtraEnvs, 0)
                .require(camFov > 0 && camFov < 180, "cam_fov", camFov, "above 0 and below 180")
                .throwIfAny();
    }

    /** A camera that has all of {@code solids} in view, with room for them to move. */
    public static Camera framing(List<Solid> solids) {
        BoundingBox bounds = BoundingBox.of(solids);
        return DEFAULT.orbit(Math.max(0.1, 2 * bounds.size().length()), -20, 115)
                .lookingAt(bounds.center());
    }

    /**
     * This camera with other values for some keys, such as {@code cam_distance}. A value may also be given as text.
     *
     * @throws BadInputException naming every unknown key and every bad value
     */
    public Camera with(Map<String, ?> changes) {
        return new CameraChanges(changes).applyTo(this);
    }

    public Camera orbit(double distance, double elevation, double azimuth) {
        return new Camera(
                distance, elevation, azimuth, camLookat, camTracking, camTrackingEnvIdx, camTrackingExtraEnvs, camFov);
    }

    /** This camera, looking at a fixed point. */
    public Camera lookingAt(Point target) {
        return with(Map.of("cam_lookat", List.of(target.x(), target.y(), target.z()), "cam_tracking", false));
    }

    /** This camera, following a row's {@linkplain Drawable#focus focus}. */
    public Camera tracking() {
        return with(Map.of("cam_tracking", true));
    }

    public Optional<Point> target() {
        if (camLookat.isEmpty()) return Optional.empty();
        return Optional.of(new Point(camLookat.get(0), camLookat.get(1), camLookat.get(2)));
    }

    /** The unit vector along which it looks. */
    public Point forward() {
        double elevation = Math.toRadians(camElevation);
        double azimuth = Math.toRadians(camAzimuth);
        double level = Math.cos(elevation);
        return new Point(level * Math.cos(azimuth), level * Math.sin(azimuth), Math.sin(elevation));
    }

    /** The unit vector towards the right of the picture. */
    public Point right() {
        double azimuth = Math.toRadians(camAzimuth);
        return new Point(Math.sin(azimuth), -Math.cos(azimuth), 0);
    }
}
