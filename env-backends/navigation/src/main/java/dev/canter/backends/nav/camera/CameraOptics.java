package dev.canter.backends.nav.camera;

import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;
import java.util.List;

/** The size and mounting of a pinhole camera on the agent. These are also the {@code env.senses.rgb.*} settings. */
public record CameraOptics(
        @Setting(value = "64", fixed = true, doc = "In pixels.")
        int width,

        @Setting(value = "64", fixed = true, doc = "In pixels.")
        int height,

        @Setting(value = "90", doc = "The horizontal field of view in degrees.")
        double hfov,

        @Setting(value = "[0, 1.25, 0]", doc = "Metres right of, above and behind the agent's position.")
        List<Double> position,

        @Setting(value = "[0, 0, 0]", doc = "Radians about the agent's x, y and z axes.")
        List<Double> orientation) {
    private static final int MAX_SIDE = 4096;

    /** Returns a problem for each invalid value, under the key {@code prefix} of a sensor. */
    public Problems check(String prefix) {
        String pixels = "from 1 to " + MAX_SIDE;
        return new Problems()
                .require(width >= 1 && width <= MAX_SIDE, prefix + ".width", width, pixels)
                .require(height >= 1 && height <= MAX_SIDE, prefix + ".height", height, pixels)
                .require(hfov > 0 && hfov < 180, prefix + ".hfov", hfov, "above 0 and below 180 degrees")
                .require(isVector(position), prefix + ".position", position, "three finite numbers")
                .require(isVector(orientation), prefix + ".orientation", orientation, "three finite numbers");
    }

    public CameraOptics sized(int otherWidth, int otherHeight) {
        return new CameraOptics(otherWidth, otherHeight, hfov, position, orientation);
    }

    private static boolean isVector(List<Double> values) {
        return values.size() == 3 && values.stream().allMatch(Double::isFinite);
    }
}
