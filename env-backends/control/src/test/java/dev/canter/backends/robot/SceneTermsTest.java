package dev.canter.backends.robot;

import static dev.canter.backends.robot.RobotTasks.observation;
import static dev.canter.backends.robot.RobotTasks.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.canter.common.BadInputException;
import dev.canter.env.VectorEnv;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The base, the start and the events in a scene that holds more than one robot. */
class SceneTermsTest {
    /** A loose ball, an arm on a pedestal and a free robot, in that order and at heights of 1, 2 and 3 m. */
    private static final String SCENE = """
            <option gravity="0 0 0" integrator="implicitfast"><flag damper="disable"/></option>
            <default><geom size="0.05" mass="1"/></default>
            <worldbody>
              <body name="ball" pos="0 0 1"><freejoint/><geom/></body>
              <body name="pedestal" pos="0 0 1.5">
                <body name="link" pos="0 0 0.5">
                  <joint name="shoulder"/>
                  <inertial pos="0 0 0" mass="1" diaginertia="1 1 1"/>
                  <body name="hand" pos="0.5 0 0"/>
                </body>
              </body>
              <body name="torso" pos="0 0 3">
                <freejoint/><geom/>
                <body name="head" pos="0 0 0.2"><joint name="neck"/><geom/></body>
              </body>
              <body name="marker" mocap="true"/>
            </worldbody>
            <actuator><motor name="shoulder" joint="shoulder"/><motor name="neck" joint="neck"/></actuator>
            <sensor><user name="mine" dim="1"/></sensor>""";

    private static final String ARM = "actions.joint_effort.actuators=shoulder observations.obs.body_position.noise=0";
    private static final String ROBOT =
            "actions.joint_effort.actuators=neck,shoulder observations.obs.body_position.noise=0";

    @TempDir
    private Path folder;

    @Test
    void theBaseIsInTheTreeThatTheFirstActionDrivesUnlessItIsNamed() {
        try (VectorEnv arm = scene(ARM);
                VectorEnv robot = scene(ROBOT);
                VectorEnv named = scene(ROBOT, "base=ball")) {
            assertThat(observation(arm)).containsExactly(0, 0, 2);
            assertThat(observation(robot)).containsExactly(0, 0, 3);
            assertThat(observation(named)).containsExactly(0, 0, 1);
        }
    }

    @ParameterizedTest
    @CsvSource({"'', 3", "head, 3.2"})
    void eventsMoveTheRobotThatCarriesTheBaseAndNoProp(String base, float height) {
        try (VectorEnv env = scene(
                ROBOT,
                "base=" + base,
                "events.start_pose.x=2 events.start_velocity.y=1 events.kick.x=4 events.kick.when=step",
                "observations.obs.base_linear_velocity.noise=0 observations.obs.body_velocity.bodies=ball")) {
            assertThat(step(env, 1, 0).observations().floats(0))
                    .containsExactly(new float[] {2, 0.02f, height, 4, 1, 0, 0, 0, 0}, within(1e-5f));
        }
    }

    @Test
    void everyEpisodeStartsWithAllOfTheKeyframeAndEventsAddToIt() {
        String model = """
                <option gravity="0 0 0" integrator="implicitfast"/>
                <default><geom size="0.05" contype="0" conaffinity="0"/></default>
                <worldbody>
                  <body><joint name="integrated"/><geom/></body>
                  <body><joint name="held"/><geom/></body>
                  <body><joint name="spinning"/><geom/></body>
                  <body name="marker" mocap="true"/>
                </worldbody>
                <actuator>
                  <intvelocity name="integrated" joint="integrated" kp="5" kv="1" actrange="-3 3"/>
                  <position joint="held" kp="5" kv="1"/>
                </actuator>
                <keyframe>
                  <key name="home" qpos="0.6 1.2 0" qvel="0 0 3" act="0.6" ctrl="0 1.2" mpos="0 0 7"/>
                </keyframe>""";
        try (VectorEnv env = RobotTasks.onModel(folder, model, """
                keyframe=home max_episode_seconds=0.2 actions.joint_velocity.actuators=integrated
                events.start_joints.joints=spinning events.start_joints.velocity=1
                observations.obs.joint_position.joints=integrated,held observations.obs.joint_velocity.joints=spinning
                observations.obs.height.bodies=marker observations.obs.actuator_force.noise=0""")) {
            float[] start = {0, 0, 4, 7, 0, 0};
            assertThat(observation(env)).containsExactly(start, within(1e-6f));
            step(env, 10, 1);
            assertThat(step(env, 9, 0).observations().floats(0)).containsExactly(start, within(1e-6f));
        }
    }

    /** The hand is 0.5 m from the axis, about which the link has an inertia of 1. The action is a torque of 1. */
    @ParameterizedTest
    @CsvSource({
        "events.mass.bodies=hand events.mass.add=4, 0.02",
        "events.push.body=hand events.push.y=2 events.push.when=step, 0.06"
    })
    void aBodyWithoutMassTakesALoadOrAPushAtItsOrigin(String event, float speed) {
        try (VectorEnv env = scene(ARM, "observations.obs.joint_velocity.joints=shoulder", event)) {
            assertThat(step(env, 2, 1).observations().floats(0)[3]).isCloseTo(speed, within(1e-6f));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            base=torse                                  | Did you mean torso?
            events.start_pose.x=1                       | none carries the base, link
            events.push.body=pedestal                   | body pedestal is moved by no joint
            events.mass.bodies=marker                   | body marker is moved by no joint
            events.center_of_mass.bodies=ped*           | each body that matches ped* is moved by no joint
            events.mass.bodies=hand events.mass.scale=2 | body hand has no mass to scale
            events.joint_friction.scale=2               | has a value of 0, which scale cannot change
            events.damping.add=1                        | the model's <flag> switches off
            observations.obs.sensor.sensors=mine        | sensor mine would always read 0
            rewards.joint_limits.joints=neck            | joint neck has no range
            rewards.distance.to=link                    | from link to itself
            commands.velocity.x=1 rewards.track_linear_velocity.std=1 | no joint lets the base, link, travel
            commands.velocity.x=1 metrics.angular_velocity_error.enabled=true base=marker | the base, marker, turn
            """)
    void aTermThatCannotMeanAnythingIsRefusedByName(String words, String message) {
        assertThatThrownBy(() -> scene(ARM, words))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    private VectorEnv scene(String... words) {
        return RobotTasks.onModel(folder, SCENE, words);
    }
}
