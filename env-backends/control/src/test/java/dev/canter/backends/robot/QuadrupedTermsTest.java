package dev.canter.backends.robot;

import static dev.canter.backends.robot.RobotTasks.create;
import static dev.canter.backends.robot.RobotTasks.metric;
import static dev.canter.backends.robot.RobotTasks.observation;
import static dev.canter.backends.robot.RobotTasks.step;
import static dev.canter.backends.robot.RobotTasks.trace;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import dev.canter.backends.mujoco.TestModels;
import dev.canter.config.Variants;
import dev.canter.env.EnvOptions;
import dev.canter.env.Shard;
import dev.canter.env.TrainingState;
import dev.canter.env.VectorEnv;
import dev.canter.env.robot.EventTerm;
import dev.canter.env.robot.ObservationTerm;
import dev.canter.env.robot.RewardTerm;
import dev.canter.env.robot.TerminationTerm;
import dev.canter.env.scene.Drawable;
import dev.canter.env.scene.Overlay;
import dev.canter.env.scene.Point;
import dev.canter.env.settings.Binder;
import dev.canter.env.settings.Key;
import dev.canter.env.sim.PhysicsParameter;
import dev.canter.env.sim.SimEnv;
import dev.canter.env.space.Actions;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The terms that need a free base or contacts, in states whose values are known. */
class QuadrupedTermsTest {
    private static final String DOG =
            "model=builtin:quadruped keyframe=stand actions.joint_position.scale=0.3 scale_rewards_by_dt=false";
    private static final String STANDING =
            DOG + " observations.obs.last_action.noise=0 commands.velocity.x=0.6 commands.velocity.y=0.8"
                    + " commands.velocity.yaw=-0.5 commands.target.x=0 commands.target.z=5";

    /** Values for the keys that have no default. */
    private static final Map<String, String> NEEDED = Map.of(
            "feet", "foot_*", "phases", "0,0.5,0.5,0", "to", "foot_fl", "target", "0.3", "range", "-3,3", "max", "100");

    @BeforeEach
    void needsMujoco() {
        TestModels.assumeInstalled();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            linear_velocity_error  |                                       | 1
            angular_velocity_error |                                       | 0.5
            track_linear_velocity  | std=2                                 | 0.779
            track_angular_velocity |                                       | 0.368
            target_distance        |                                       | 4.71
            upright                |                                       | 1
            tilt                   |                                       | 0
            height                 | body=foot_fl                          | 0.02
            height_error           | target=1.29                           | 1
            distance               | body=hip_fl to=hip_rl                 | 0.36
            contact                | bodies=*                              | 4
            foot_slip              | feet=foot_*                           | 0
            gait_contact           | feet=foot_* phases=0.1,0.6,0.6,0.6    | 0.75
            gait_height            | feet=foot_r? phases=0.25,0.6 ground=0.02 lift=1 | 0.5
            joint_limits           | joints=roll_*                         | 0
            """)
    void rewardsOfADogThatStandsStill(String term, @Nullable String keys, double expected) {
        String entry = " rewards.it.";
        try (VectorEnv env =
                create(STANDING, entry + "term=" + term + (keys == null ? "" : entry + keys.replace(" ", entry)))) {
            assertThat((double) step(env, 150, 0).reward(0)).isCloseTo(expected, within(0.03));
        }
    }

    @Test
    void theBaseIsObservedInItsOwnFrame() {
        try (VectorEnv env = create(DOG, """
                events.start_pose.z=1 events.start_pose.roll=1.5707963 events.start_pose.yaw=1.5707963
                events.start_velocity.y=2 events.start_velocity.pitch=3
                observations.obs.projected_gravity.noise=0 observations.obs.base_linear_velocity.noise=0
                observations.obs.base_angular_velocity.noise=0 observations.obs.contact.bodies=foot_fl
                observations.obs.body_position.bodies=hip_fl observations.obs.body_position.frame=trunk""")) {
            assertThat(observation(env))
                    .containsExactly(new float[] {0, -1, 0, 2, 0, 0, 0, 3, 0, 0, 0.18f, 0.055f, -0.01f}, within(1e-5f));
        }
    }

    @Test
    void aKickShowsInTheObservationOfItsStep() {
        try (VectorEnv env = create(
                DOG,
                "observations.obs.base_linear_velocity.noise=0 events.start_pose.z=5 events.kick.y=2",
                "events.kick.interval=0.04")) {
            assertThat(step(env, 1, 0).observations().floats(0)[1]).isCloseTo(0, within(1e-3f));
            assertThat(step(env, 1, 0).observations().floats(0)[1]).isCloseTo(2, within(1e-3f));
        }
    }

    @Test
    void aFlightIsMeasuredWhenItEnds() {
        double drop = 0.2;
        try (VectorEnv env = create(
                STANDING,
                "events.start_pose.z=0.2 rewards.air_time.feet=foot_fl rewards.air_time.threshold=0.1",
                "terminations.contact.bodies=foot_fl rewards.swing_time.feet=foot_fl",
                "rewards.swing_height.feet=foot_fl rewards.swing_height.ground=0.022")) {
            for (int i = 0; i < 20 && !env.initialize().terminated(0); i++) step(env, 1, 0);
            double fall = Math.sqrt(2 * drop / 9.81);

            assertThat(metric(env, "reward/swing_time")).isCloseTo(fall, within(0.025));
            assertThat(metric(env, "reward/air_time")).isCloseTo(fall - 0.1, within(0.025));
            assertThat(metric(env, "reward/swing_height")).isCloseTo(drop, within(0.005));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "mass.add=1, BODY_MASS, 1, 6.5",
        "mass.scale=2, BODY_INERTIA, 3, 0.036",
        "center_of_mass.y=0.02, BODY_IPOS, 4, 0.02",
        "friction.scale=0.5, GEOM_FRICTION, 0, 0.5",
        "damping.scale=3, DOF_DAMPING, 6, 0.3",
        "armature.add=0.01, DOF_ARMATURE, 17, 0.02",
        "joint_friction.add=0.2, DOF_FRICTION_LOSS, 6, 0.2",
        "gains.kp=2, KP, 11, 60",
        "gains.kd=2, KD, 0, 1.4",
        "gravity.z=1, GRAVITY, 2, -8.81"
    })
    void anEventReachesThePhysics(String event, PhysicsParameter parameter, int column, double expected) {
        try (VectorEnv env = create(STANDING, "events." + event)) {
            env.initialize();
            env.reset();
            assertThat(((SimEnv) env).backend().parameter(parameter, 0)[column]).isCloseTo(expected, within(1e-9));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "tilt.angle=0.5, start_pose.pitch=0.6",
        "height.max=1, start_pose.z=1",
        "distance.max=2, start_pose.x=3",
        "target_reached.within=0.5, start_pose.z=4.7"
    })
    void aTerminationHoldsOnlyBeyondItsLimit(String termination, String event) {
        try (VectorEnv inside = create(STANDING, "terminations." + termination);
                VectorEnv beyond = create(STANDING, "terminations." + termination, "events." + event)) {
            assertThat(step(inside, 1, 0).terminated(0)).isFalse();
            assertThat(step(beyond, 1, 0).terminated(0)).isTrue();
        }
    }

    @Test
    void playbackShowsTheCommands() {
        try (VectorEnv env = create(STANDING, "events.start_pose.yaw=3.14159265")) {
            env.initialize();
            List<Overlay> marks = ((Drawable) env.visible(0).orElseThrow()).overlays();

            assertThat(marks).extracting(Overlay::kind).containsExactly(Overlay.Kind.ARROW, Overlay.Kind.SPHERE);
            assertThat(marks.getFirst().pose().rotate(new Point(0, 0, 1)).y()).isCloseTo(-0.8, within(1e-6));
        }
    }

    @Test
    void withEveryTermARowResumesExactlyInAnotherShard() {
        try (VectorEnv whole = withEveryTerm(new Shard(3, new EnvOptions(1)));
                VectorEnv part = withEveryTerm(new Shard(2, 1, new EnvOptions(1)))) {
            trace(whole, 37);
            TrainingState saved = whole.exportState();
            part.importState(new TrainingState(saved.stepCounter(), saved.rows().subList(2, 3)));

            assertThat(trace(part, 100)).isEqualTo(trace(whole, 100));
        }
    }

    @Test
    void noTermAllocates() {
        try (VectorEnv env = withEveryTerm(new Shard(1, new EnvOptions(1)))) {
            var actions = new Actions(env.spec().actions(), 1);
            var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
            long least = Long.MAX_VALUE;
            for (int round = 0; round < 300 && least > 0; round++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                for (int step = 0; step < 100; step++) env.step(actions);
                least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
            }
            assertThat(least).isZero();
        }
    }

    private static VectorEnv withEveryTerm(Shard shard) {
        return create(
                shard,
                STANDING,
                all("observations.obs", ObservationTerm.class),
                all("rewards", RewardTerm.class),
                all("terminations", TerminationTerm.class),
                all("events", EventTerm.class),
                """
                observations.obs.sensor.enabled=false
                max_episode_seconds=1 commands.velocity.x=-1,1 commands.velocity.interval=0.1,0.3
                events.kick.x=-1,1 events.kick.interval=0.1,0.3 events.push.y=-9,9 events.push.interval=0.1,0.3
                events.mass.add=0,2 events.friction.scale=0.5,1 events.friction.when=startup
                events.gains.kp=0.8,1.2""");
    }

    private static String all(String prefix, Class<?> kind) {
        var words = new StringJoiner(" ");
        Variants.of(kind).forEach((name, type) -> {
            words.add(prefix + "." + name + ".term=" + name);
            for (Key key : Binder.keys(type, "")) {
                if (key.required()) words.add(prefix + "." + name + "." + key.name() + "=" + NEEDED.get(key.name()));
            }
        });
        return words.toString();
    }
}
