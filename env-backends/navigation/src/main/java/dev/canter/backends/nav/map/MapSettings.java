package dev.canter.backends.nav.map;

import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;

/** The {@code env.map.*} settings: what the top-down map in a video shows. */
public record MapSettings(
        @Setting(value = "10", doc = "The steps shown per second of video.")
        int videoFps,

        @Setting(value = "true", doc = "Darkens what has not been seen.")
        boolean fogOfWar,

        @Setting(value = "90", doc = "The field of view that clears the fog, in degrees.")
        double fov,

        @Setting(value = "5", doc = "How far ahead the fog is cleared, in metres.")
        double visibilityDist,

        @Setting(value = "true", doc = "Marks the start.") boolean drawSource,

        @Setting(value = "true", doc = "Outlines the floor.")
        boolean drawBorder,

        @Setting(value = "true", doc = "Draws the shortest path.")
        boolean drawShortestPath,

        @Setting(value = "true", doc = "Marks view points.") boolean drawViewPoints,
        @Setting(value = "true", doc = "Marks goals.") boolean drawGoalPositions,

        @Setting(value = "true", doc = "Outlines the scene's objects of the goal's category.")
        boolean drawGoalAabbs) {

    public MapSettings {
        new Problems()
                .require(videoFps >= 1 && videoFps <= 240, "env.map.video_fps", videoFps, "from 1 to 240")
                .require(fov > 0 && fov <= 360, "env.map.fov", fov, "above 0, and at most 360")
                .require(
                        visibilityDist > 0 && visibilityDist <= 100,
                        "env.map.visibility_dist",
                        visibilityDist,
                        "above 0, and at most 100")
                .throwIfAny();
    }
}
