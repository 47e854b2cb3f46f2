package dev.canter.backends.nav.sight;

import dev.canter.common.internal.Problems;
import java.util.List;

/**
 * A pinhole camera on an agent.
 *
 * @param hfov in degrees
 * @param position from the agent's point on the floor: right, up and back
 * @param orientation radians about the agent's x axis, then its y and z
 */
public record Optics(int width, int height, double hfov, List<Double> position, List<Double> orientation) {
    private static final int LARGEST_SIDE = 4096;

    /** Adds what is wrong, under the keys of one sensor. */
    public Problems check(String prefix, Problems problems) {
        String pixels = "from 1 to " + LARGEST_SIDE;
        return problems.require(width >= 1 && width <= LARGEST_SIDE, prefix + ".width", width, pixels)
                .require(height >= 1 && height <= LARGEST_SIDE, prefix + ".height", height, pixels)
                .require(hfov > 0 && hfov < 180, prefix + ".hfov", hfov, "above 0 and below 180 degrees")
                .require(isVector(position), prefix + ".position", position, "three finite numbers")
                .require(isVector(orientation), prefix + ".orientation", orientation, "three finite numbers");
    }

    public Optics sized(int otherWidth, int otherHeight) {
        return new Optics(otherWidth, otherHeight, hfov, position, orientation);
    }

    private static boolean isVector(List<Double> values) {
        return values.size() == 3 && values.stream().allMatch(Double::isFinite);
    }
}
