package dev.canter.apps.habitat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Translates the section {@code habitat}, except for the sensors, which {@link SensorKeys} translates. */
final class TaskKeys {
    private static final String VELOCITY = "velocity_control";
    private static final Map<String, String> ACTIONS = Map.of(
            "StopAction", "stop",
            "MoveForwardAction", "move_forward",
            "TurnLeftAction", "turn_left",
            "TurnRightAction", "turn_right",
            "LookUpAction", "look_up",
            "LookDownAction", "look_down",
            "VelocityAction", VELOCITY);

    private TaskKeys() {}

    /** Returns whether the actions are continuous. */
    static boolean translate(HydraSection habitat) {
        habitat.derive("env_task", "env.id", "navigation")
                .copy("seed", "seed")
                .allowOnly("env_task", "GymHabitatEnv")
                .allowOnly("env_task_gym_id")
                .allowOnly("env_task_gym_dependencies", "[]");
        habitat.at("environment")
                .copyTo("env", "max_episode_steps")
                .allowOnly("max_episode_seconds", "0", "10000000")
                .at("iterator_options")
                .copyTo(
                        "env.order",
                        "shuffle",
                        "group_by_scene",
                        "num_episode_sample",
                        "max_scene_repeat_episodes",
                        "max_scene_repeat_steps",
                        "step_repetition_range")
                .allowOnly("cycle", "True");
        task(habitat.at("task"), habitat.at("dataset"));
        simulator(habitat.at("simulator"));
        habitat.at("task.measurements").children().forEach(TaskKeys::measure);
        return actions(habitat).contains(VELOCITY);
    }

    private static void task(HydraSection task, HydraSection dataset) {
        boolean objects = task.text("type").equals("ObjectNav-v1");
        task.allowOnly("type", "Nav-v0", "ObjectNav-v1")
                .derive("type", "env.task", objects ? "objectnav" : "pointnav")
                .copyTo("env.score", "reward_measure", "success_reward", "slack_reward")
                .allowOnly("success_measure", "spl", "success")
                .ignore(
                        "all measures are cheap, and every rank reports them",
                        "rank0_measure_names",
                        "rank0_env0_measure_names");
        // Success needs the stop action, which ends the episode anyway. The policy finds the goal sensor by itself.
        task.consume("end_on_success");
        task.consume("goal_sensor_uuid");
        dataset.allowOnly("type", objects ? "ObjectNav-v1" : "PointNav-v1")
                .copyTo("env.dataset", "data_path", "scenes_dir", "split", "content_scenes");
    }

    private static void simulator(HydraSection simulator) {
        simulator
                .copyTo("env.motion", "forward_step_size", "turn_angle", "tilt_angle")
                .allowOnly("type", "Sim-v0")
                .allowOnly("action_space_config", "v0", "v1")
                .allowOnly("agents_order", "[main_agent]")
                .allowOnly("default_agent_id", "0")
                .allowOnly("additional_object_paths", "[]")
                .ignore("episodes name their scenes", "scene", "scene_dataset")
                .ignore("the simulator draws no random numbers", "seed")
                .ignore(
                        "the walkable surface is found from the scene and the agent",
                        "default_agent_navmesh",
                        "navmesh_include_static_objects")
                .ignore("Canter renders on the CPU", "create_renderer", "requires_textures", "concur_render");
        simulator
                .at("habitat_sim_v0")
                .copyTo("env.motion", "allow_sliding")
                .allowOnly("enable_physics", "False")
                .allowOnly("enable_gfx_replay_save", "False")
                .ignore(
                        "Canter renders on the CPU",
                        "gpu_device_id",
                        "gpu_gpu",
                        "frustum_culling",
                        "leave_context_with_background_renderer")
                .ignore("there is no physics", "physics_config_file");
        for (HydraSection agent : simulator.at("agents").children()) {
            if (agent.name().equals("main_agent")) {
                agent.copyTo("env.body", "height", "radius", "max_climb", "max_slope")
                        .allowOnly("is_set_start_state", "False");
            } else {
                agent.refuse("", "there is one agent, called main_agent");
            }
        }
    }

    private static List<String> actions(HydraSection habitat) {
        List<String> actions = new ArrayList<>();
        Set<String> tilts = new HashSet<>();
        Optional<List<String>> wanted = habitat.list("gym.action_keys");
        for (HydraSection action : habitat.at("task.actions").children()) {
            String name = ACTIONS.get(action.text("type"));
            if (name == null) {
                action.refuse("", "the actions are " + String.join(", ", new TreeSet<>(ACTIONS.values())));
                continue;
            }
            if (wanted.map(keys -> keys.contains(action.name())).orElse(true)) actions.add(name);
            if (name.equals(VELOCITY)) {
                action.copyTo(
                        "env.motion.velocity",
                        "lin_vel_range",
                        "ang_vel_range",
                        "time_step",
                        "min_abs_lin_speed",
                        "min_abs_ang_speed");
            } else if (name.startsWith("turn_")) {
                action.ignore("habitat.simulator.turn_angle sets the angle", "turn_angle");
            } else if (name.startsWith("look_")) {
                tilts.add(action.copyTo("env.motion", "tilt_angle")
                        .text("tilt_angle")
                        .replaceFirst("\\.0*$", ""));
                if (tilts.size() > 1) action.refuse("tilt_angle", "give look_up and look_down the same");
            }
        }
        habitat.derive("task.actions", "env.motion.actions", actions);
        return actions;
    }

    private static void measure(HydraSection measure) {
        switch (measure.text("type")) {
            case "DistanceToGoal" -> measure.copyTo("env.score", "distance_to");
            case "Success" -> measure.copyTo("env.score", "success_distance");
            case "SPL", "SoftSPL", "DistanceToGoalReward", "Collisions", "NumStepsMeasure" -> {}
            case "RuntimePerfStats" -> measure.ignore("each update reports where its time went", "");
            case "TopDownMap" ->
                measure.copyTo(
                                "env.map",
                                "draw_source",
                                "draw_border",
                                "draw_shortest_path",
                                "draw_view_points",
                                "draw_goal_positions",
                                "draw_goal_aabbs")
                        .copy("fog_of_war.draw", "env.map.fog_of_war")
                        .ignore("the map is drawn at the size of the video", "map_resolution", "map_padding")
                        .ignore("the trail's colours span the episode's time limit", "max_episode_steps")
                        .at("fog_of_war")
                        .copyTo("env.map", "fov", "visibility_dist");
            default -> measure.refuse("", "the measures are those of PointNav and ObjectNav");
        }
    }
}
