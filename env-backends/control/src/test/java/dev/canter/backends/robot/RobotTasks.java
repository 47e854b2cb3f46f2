package dev.canter.backends.robot;

import dev.canter.backends.mujoco.TestModels;
import dev.canter.env.EnvOptions;
import dev.canter.env.EnvState;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import dev.canter.env.settings.Binder;
import dev.canter.env.space.Actions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Builds robot tasks from {@code key=value} words, without their {@code env.}. */
public final class RobotTasks {
    /** The least that the planar arm needs. */
    static final String ARM = "model=builtin:arm actions.joint_effort.scale=1 observations.obs.joint_position.noise=0";

    /** The arm, with something of each kind that has a state or draws. */
    private static final String BUSY_ARM = """
            model=builtin:arm max_episode_seconds=1 actions.joint_position.kp=1 actions.joint_position.kd=0.1
            commands.target.x=-0.5,0.5 commands.target.interval=0.1,0.4
            observations.obs.joint_position.noise=0.1 observations.obs.joint_position.history=3
            observations.obs.target_offset.body=tip observations.critic.mass.bodies=*
            rewards.track_target.body=tip rewards.joint_acceleration.weight=-1e-3 rewards.action_rate.weight=-1
            terminations.joint_range.range=-1,1 events.mass.when=startup events.mass.scale=0.5,2
            events.gains.kp=0.5,2 events.start_joints.position=-0.9,0.9
            events.push.body=tip events.push.y=-3,3 events.push.interval=0.1,0.3
            curricula.ramp.end=300 curricula.ramp.scales=rewards.action_rate,commands.target
            """;

    private RobotTasks() {}

    public static Map<String, String> busyArm() {
        return values(BUSY_ARM);
    }

    static VectorEnv busyArm(Shard shard, String changes) {
        return create(shard, BUSY_ARM, changes);
    }

    static VectorEnv create(String... words) {
        return create(new Shard(1, new EnvOptions(1)), words);
    }

    static VectorEnv create(Shard shard, String... words) {
        return new RobotFactory().create(settings(words), shard);
    }

    /** A task on MJCF without its root element, whose rewards are the terms' plain values. */
    static VectorEnv onModel(Path folder, String mjcf, String... words) {
        TestModels.assumeInstalled();
        try {
            Path file =
                    Files.writeString(Files.createTempFile(folder, "model", ".xml"), "<mujoco>" + mjcf + "</mujoco>");
            Map<String, String> values = values("scale_rewards_by_dt=false " + String.join(" ", words));
            values.put("env.model", file.toString());
            return new RobotFactory()
                    .create(Binder.bind(RobotSettings.class, "env", values), new Shard(1, new EnvOptions(1)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static RobotSettings settings(String... words) {
        return Binder.bind(RobotSettings.class, "env", values(String.join(" ", words)));
    }

    private static Map<String, String> values(String words) {
        var values = new LinkedHashMap<String, String>();
        for (String word : words.strip().split("\\s+", -1)) {
            values.put("env." + word.substring(0, word.indexOf('=')), word.substring(word.indexOf('=') + 1));
        }
        return values;
    }

    /** Takes so many steps with every value of the action the same. */
    static EnvState step(VectorEnv env, int steps, float action) {
        var actions = new Actions(env.spec().actions(), env.rows());
        Arrays.fill(actions.continuous(), action);
        for (int i = 0; i < steps; i++) env.step(actions);
        return env.initialize();
    }

    static float[] observation(VectorEnv env) {
        return env.initialize().observations().floats(0).clone();
    }

    /** Of row 0's episode that just ended. */
    static double metric(VectorEnv env, String name) {
        return env.state().metrics()[env.spec().metrics().indexOf(name)];
    }

    /** The rewards and observations of the last row, under varying actions. */
    static List<Float> trace(VectorEnv env, int steps) {
        List<Float> trace = new ArrayList<>();
        int row = env.rows() - 1;
        for (int step = 0; step < steps; step++) {
            EnvState state = step(env, 1, step % 7 / 3f - 1);
            trace.add(state.reward(row));
            for (int group = 0; group < env.spec().observations().groups().size(); group++) {
                float[] values = state.observations().floats(group);
                for (int i = row * state.observations().width(group); i < values.length; i++) trace.add(values[i]);
            }
        }
        return trace;
    }
}
