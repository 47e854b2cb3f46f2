package dev.canter.backends.nav.task;

import dev.canter.backends.nav.camera.CameraOptics;
import dev.canter.config.Setting;
import dev.canter.env.space.Group;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The {@code env.senses.*} settings: the agent's sensors. */
public record SenseSettings(
        @Setting(value = "[pointgoal_with_gps_compass]", fixed = true, doc = "The observation groups.")
        List<Sensor> sensors,

        @Setting(value = "polar", fixed = true, doc = "The format of the two pointgoal sensors.")
        GoalFormat goalFormat,

        @Setting(value = "2", fixed = true, doc = "The values of a pointgoal sensor: 2, or 3 with height.")
        int goalDimensions,

        @Setting(value = "2", fixed = true, doc = "The values of gps: 2, or 3 with height.")
        int gpsDimensions,

        @Setting(value = "task_category_id", doc = "What objectgoal reads.")
        GoalSpec goalSpec,

        @Setting(value = "6", fixed = true, doc = "How many ids objectgoal has.")
        int categories,

        @Setting(value = "2", doc = "The largest value of proximity, in metres.")
        double maxDetectionRadius,

        @Setting(Setting.NESTED) CameraOptics rgb,
        @Setting(Setting.NESTED) Depth depth) {

    /** An observation group, under Habitat's name. */
    public enum Sensor {
        POINTGOAL_WITH_GPS_COMPASS,
        POINTGOAL,
        GPS,
        COMPASS,
        HEADING,
        PROXIMITY,
        OBJECTGOAL,
        RGB,
        DEPTH
    }

    /** Whether the goal is given as a distance and angles, or as offsets along the agent's axes. */
    public enum GoalFormat {
        POLAR,
        CARTESIAN
    }

    /** Whether objectgoal reads the id of the goal's category, or that of its first object. */
    public enum GoalSpec {
        TASK_CATEGORY_ID,
        OBJECT_ID
    }

    /** The depth camera: the settings of {@link CameraOptics}, and the range of its values. */
    public record Depth(
            @Setting(value = "64", fixed = true, doc = "In pixels.")
            int width,

            @Setting(value = "64", fixed = true, doc = "In pixels.")
            int height,

            @Setting(value = "90", doc = "The horizontal field of view in degrees.")
            double hfov,

            @Setting(value = "[0, 1.25, 0]", doc = "Metres right of, above and behind the agent's position.")
            List<Double> position,

            @Setting(value = "[0, 0, 0]", doc = "Radians about the agent's x, y and z axes.")
            List<Double> orientation,

            @Setting(value = "0", doc = "The smallest depth, in metres.")
            float minDepth,

            @Setting(value = "10", doc = "The largest depth, in metres.")
            float maxDepth,

            @Setting(value = "true", doc = "Scales depths to the range 0 to 1.")
            boolean normalizeDepth) {

        public Depth {
            new CameraOptics(width, height, hfov, position, orientation)
                    .check("env.senses.depth")
                    .notNegative("env.senses.depth.min_depth", minDepth)
                    .require(
                            maxDepth > minDepth && Float.isFinite(maxDepth),
                            "env.senses.depth.max_depth",
                            maxDepth,
                            "finite, and above min_depth")
                    .throwIfAny();
        }

        CameraOptics optics() {
            return new CameraOptics(width, height, hfov, position, orientation);
        }
    }

    public SenseSettings {
        sensors = List.copyOf(sensors);
        rgb.check("env.senses.rgb")
                .require(
                        !sensors.isEmpty() && Set.copyOf(sensors).size() == sensors.size(),
                        "env.senses.sensors",
                        sensors.toString().toLowerCase(Locale.ROOT),
                        "one or more sensors, each once")
                .require(
                        goalDimensions == 2 || goalDimensions == 3,
                        "env.senses.goal_dimensions",
                        goalDimensions,
                        "2 or 3")
                .require(gpsDimensions == 2 || gpsDimensions == 3, "env.senses.gps_dimensions", gpsDimensions, "2 or 3")
                .require(
                        categories >= 1 && categories <= 100_000,
                        "env.senses.categories",
                        categories,
                        "from 1 to 100000")
                .require(
                        maxDetectionRadius > 0 && maxDetectionRadius <= 10,
                        "env.senses.max_detection_radius",
                        maxDetectionRadius,
                        "above 0, and at most 10")
                .throwIfAny();
    }

    Group group(Sensor sensor) {
        String name = sensor.name().toLowerCase(Locale.ROOT);
        return switch (sensor) {
            case POINTGOAL_WITH_GPS_COMPASS, POINTGOAL -> Group.floats(name, goalDimensions);
            case GPS -> Group.floats(name, gpsDimensions);
            case COMPASS, HEADING, PROXIMITY -> Group.floats(name, 1);
            case OBJECTGOAL -> Group.ids(name, 1, categories);
            case RGB -> Group.bytes(name, rgb.height(), rgb.width(), 3);
            case DEPTH -> Group.floats(name, depth.height(), depth.width(), 1);
        };
    }
}
