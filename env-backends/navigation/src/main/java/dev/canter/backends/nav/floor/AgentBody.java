package dev.canter.backends.nav.floor;

import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;

/** The {@code env.body.*} settings: the agent's body, an upright cylinder, and the resolution of its floor. */
public record AgentBody(
        @Setting(value = "1.5", doc = "The agent's height in metres.")
        double height,

        @Setting(value = "0.1", doc = "The radius in metres.")
        double radius,

        @Setting(
                value = "0.2",
                doc = "The highest step that the agent always climbs; as in Habitat, some higher ones pass too.")
        double maxClimb,

        @Setting(value = "45", doc = "The steepest slope that the agent can walk, in degrees.")
        double maxSlope,

        @Setting(value = "0.05", doc = "The side of a cell of the walkable surface.")
        double cellSize) {

    public AgentBody {
        new Problems()
                .positive("env.body.height", height)
                .require(
                        radius >= cellSize && radius <= 40 * cellSize,
                        "env.body.radius",
                        radius,
                        "from 1 to 40 times env.body.cell_size")
                .require(
                        maxClimb >= 0 && maxClimb < height,
                        "env.body.max_climb",
                        maxClimb,
                        "0 or more, and below env.body.height")
                .require(maxSlope >= 0 && maxSlope < 90, "env.body.max_slope", maxSlope, "0 or more, and below 90")
                .require(cellSize >= 0.01 && cellSize <= 1, "env.body.cell_size", cellSize, "from 0.01 to 1")
                .throwIfAny();
    }
}
