package dev.canter.backends.nav.camera;

import dev.canter.common.internal.Problems;
import java.util.List;

/**
 * The size and mounting of a pinhole camera on the agent.
 *
 * @param hfov the horizontal field of view in degrees
 * @param position metres to the right of, above and behind the agent's position on the floor
 * @param orientation radians about the agent's x axis, then its y axis, then its z axis
 */
public record CameraOptics(int width, int height, double hfov, List<Double> position, List<Double> orientation) {
    private static final int MAX_SIDE = 4096;

    /** Adds a problem for each invalid value, under the key {@code prefix} of a sensor. */
    public Problems check(String prefix, Problems problems) {
        String pixels = "from 1 to " + MAX_SIDE;
        return problems.require(width >= 1 && width <= MAX_SIDE, prefix + ".width", width, pixels)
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
