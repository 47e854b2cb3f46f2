package dev.canter.apps.habitat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Translates the cameras and the task's sensors. */
final class SensorKeys {
    private static final String SENSES = "env.senses";

    private final List<String> sensors = new ArrayList<>();
    private final Set<String> goalFormats = new HashSet<>();

    private SensorKeys() {}

    /** Returns the names of the sensors, which become the observation groups. */
    static List<String> translate(HydraSection habitat, boolean blind) {
        var keys = new SensorKeys();
        HydraSection agent = habitat.at("simulator.agents.main_agent");
        agent.at("sim_sensors").children().forEach(keys::camera);
        if (blind) keys.sensors.clear();
        habitat.at("task.lab_sensors").children().forEach(keys::sensor);
        habitat.list("gym.obs_keys").ifPresent(wanted -> {
            if (!blind && !keys.sensors.containsAll(wanted)) {
                habitat.refuse("gym.obs_keys", "the sensors are " + keys.sensors);
            }
            keys.sensors.retainAll(wanted);
        });
        agent.derive("sim_sensors", SENSES + ".sensors", keys.sensors);
        return keys.sensors;
    }

    private void camera(HydraSection camera) {
        String kind = switch (camera.text("type")) {
            case "HabitatSimRGBSensor" -> "rgb";
            case "HabitatSimDepthSensor" -> "depth";
            default -> "";
        };
        // A built-in benchmark may set the size of a camera that the chosen sensors lack. That is no camera.
        if (camera.text("type").isEmpty() && !camera.consume("")) return;
        if (kind.isEmpty() || sensors.contains(kind)) {
            camera.refuse("", "there is one camera of type HabitatSimRGBSensor and one of HabitatSimDepthSensor");
            return;
        }
        sensors.add(kind);
        camera.copyTo(SENSES + "." + kind, "width", "height", "hfov", "position", "orientation")
                .allowOnly("uuid", kind)
                .allowOnly("sensor_subtype", "PINHOLE")
                .allowOnly("noise_model", "None");
        camera.consume("noise_model_kwargs");
        if (kind.equals("depth")) camera.copyTo(SENSES + ".depth", "min_depth", "max_depth", "normalize_depth");
    }

    private void sensor(HydraSection sensor) {
        switch (sensor.text("type")) {
            case "PointGoalWithGPSCompassSensor" -> goal(sensor, "pointgoal_with_gps_compass");
            case "PointGoalSensor" -> goal(sensor, "pointgoal");
            case "GPSSensor" -> add("gps", sensor.copy("dimensionality", SENSES + ".gps_dimensions"));
            case "CompassSensor" -> add("compass", sensor);
            case "HeadingSensor" -> add("heading", sensor);
            case "ProximitySensor" -> add("proximity", sensor.copyTo(SENSES, "max_detection_radius"));
            case "ObjectGoalSensor" -> {
                add("objectgoal", sensor.copyTo(SENSES, "goal_spec"));
                if (sensor.text("goal_spec").equalsIgnoreCase("OBJECT_ID")) {
                    sensor.copy("goal_spec_max_val", SENSES + ".categories");
                }
                sensor.consume("goal_spec_max_val");
            }
            default -> sensor.refuse("", "the sensors are those of PointNav and ObjectNav");
        }
    }

    private void goal(HydraSection sensor, String group) {
        add(group, sensor.copyTo(SENSES, "goal_format").copy("dimensionality", SENSES + ".goal_dimensions"));
        goalFormats.add(sensor.text("goal_format") + " " + sensor.text("dimensionality"));
        if (goalFormats.size() > 1) {
            sensor.refuse("goal_format", "give both goal sensors one format and dimensionality");
        }
    }

    private void add(String group, HydraSection sensor) {
        sensor.allowOnly("uuid", group);
        sensors.add(group);
    }
}
