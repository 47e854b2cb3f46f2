package dev.canter.backends.robot;

import static dev.canter.backends.robot.RobotTasks.ARM;
import static dev.canter.backends.robot.RobotTasks.create;
import static dev.canter.backends.robot.RobotTasks.metric;
import static dev.canter.backends.robot.RobotTasks.observation;
import static dev.canter.backends.robot.RobotTasks.settings;
import static dev.canter.backends.robot.RobotTasks.step;
import static dev.canter.backends.robot.RobotTasks.trace;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.canter.backends.arm.PlanarArm;
import dev.canter.common.BadInputException;
import dev.canter.config.Setting;
import dev.canter.env.EnvOptions;
import dev.canter.env.EnvState;
import dev.canter.env.Outcome;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import dev.canter.env.robot.ObservationTerm;
import dev.canter.env.robot.Robot;
import dev.canter.env.robot.RowArray;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.PhysicsParameter;
import dev.canter.env.sim.SimBackend;
import dev.canter.env.sim.SimEnv;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RobotTaskTest {
    /** A user's own term: the steps of the episode so far, from its own memory. */
    public record Count(@Setting("1") double by) implements ObservationTerm {
        @Override
        public Signal build(Robot robot) {
            RowArray count = robot.memory("count", 1);
            return new Signal(1, (row, _) -> {
                count.add(row, 0, by);
                return count.get(row, 0);
            });
        }
    }

    private static final String BARE = "model=builtin:arm actions.joint_effort.scale=1";

    @Test
    void rewardsAreWeighedAndTimedAndTheirSumsAreMetrics() {
        String rewards =
                "max_episode_seconds=0.1 rewards.alive.weight=3 rewards.cost.term=action_size rewards.cost.weight=-2"
                        + " rewards.off.term=alive rewards.off.enabled=false metrics.action_size.enabled=true";
        try (VectorEnv env = create(ARM, rewards);
                VectorEnv plain = create(ARM, rewards, "scale_rewards_by_dt=false")) {
            assertThat(step(plain, 1, 0.5f).reward(0)).isEqualTo(2);
            EnvState state = step(env, 5, 0.5f);

            assertThat(state.truncated(0)).isTrue();
            assertThat(state.episodeReturn(0)).isCloseTo(0.2, within(1e-7));
            assertThat(env.spec().metrics()).containsExactly("action_size", "reward/alive", "reward/cost");
            assertThat(state.metrics()).containsExactly(new double[] {0.5, 0.3, -0.1}, within(1e-12));
            assertThat(((SimEnv) env).log().asMap())
                    .containsEntry("reward/alive", 3.0)
                    .containsEntry("Episode_Metrics/action_size", 0.5);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTerminationIsJudgedBeforeTheRewardsAndNamed(boolean timeOut) {
        try (VectorEnv env = create(
                ARM,
                "scale_rewards_by_dt=false rewards.termination.weight=-5 terminations.height.min=-1",
                "terminations.moved.term=joint_range terminations.moved.range=-1e-6,1e-6 terminations.moved.time_out="
                        + timeOut)) {
            assertThat(step(env, 3, 0).outcome(0)).isEqualTo(Outcome.RUNNING);
            EnvState state = step(env, 1, 1);

            assertThat(state.outcome(0)).isEqualTo(timeOut ? Outcome.TRUNCATED : Outcome.TERMINATED);
            assertThat(state.reward(0)).isEqualTo(timeOut ? 0 : -5);
            assertThat(metric(env, "survived")).isEqualTo(timeOut ? 1 : 0);
            assertThat(metric(env, "termination/moved")).isOne();
            assertThat(metric(env, "termination/height")).isZero();
        }
    }

    @Test
    void anObservationIsClippedThenScaledAndItsHistoryEndsWithTheEpisode() {
        try (VectorEnv env = create(
                BARE,
                "max_episode_seconds=0.08 observations.obs.n.term=" + Count.class.getName(),
                "observations.obs.n.by=2 observations.obs.n.clip=7 observations.obs.n.scale=10",
                "observations.obs.n.history=3")) {
            assertThat(observation(env)).containsExactly(20, 20, 20);
            step(env, 3, 0);
            assertThat(observation(env)).containsExactly(40, 60, 70);
            step(env, 1, 0);
            assertThat(observation(env)).containsExactly(20, 20, 20);
        }
    }

    @Test
    void sensorsAndBodiesAreObservedInTheOrderOfTheirPatterns() {
        try (VectorEnv env = create(
                BARE,
                "keyframe=bent observations.obs.sensor.sensors=tip_pos*",
                "observations.obs.body_position.bodies=tip,fore??? observations.obs.joint_direction.joints=elbow")) {
            assertThat(observation(env))
                    .containsExactly(
                            new float[] {0.5f, 0.4f, 0.2f, 0.5f, 0.4f, 0.2f, 0.5f, 0, 0.2f, 1, 0}, within(1e-6f));
        }
    }

    @Test
    void noiseFillsItsRangeAndSparesTheCritic() {
        try (VectorEnv env = create(
                new Shard(200, new EnvOptions(1)),
                ARM,
                "observations.obs.joint_position.noise=0.1 observations.critic.joint_position.noise=0")) {
            float[] noisy = observation(env);
            Arrays.sort(noisy);

            assertThat(noisy[0]).isBetween(-0.1f, -0.09f);
            assertThat(noisy[399]).isBetween(0.09f, 0.1f);
            assertThat(env.state().observations().floats("critic")).containsOnly(0);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void servosAndPdLoopsReachTheDefaultPlusTheScaledAndClippedAction(boolean servos) {
        RobotSettings settings = settings(
                "model=builtin:arm keyframe=bent observations.obs.joint_position.noise=0",
                "actions.joint_position.scale=0.2 actions.joint_position.clip=2",
                servos ? "" : "actions.joint_position.kp=3 actions.joint_position.kd=0.3");
        RobotPhysics arm = RobotPhysics.of(new PlanarArm(0.005, servos), "bent");
        try (var env = new RobotEnv(settings, new Shard(1, new EnvOptions(1)), arm, arm.backend(1, false, 1, 1))) {
            step(env, 200, 5);

            assertThat(observation(env)).containsExactly(new float[] {0.4f, 0.4f}, within(1e-3f));
            assertThat(env.backend().view(Field.QPOS)[1]).isCloseTo(Math.PI / 2 + 0.4, within(1e-3));
        }
    }

    @Test
    void effortsFollowFromForcesAndVelocities() {
        try (VectorEnv env = create(
                BARE,
                "max_episode_seconds=0.02 scale_rewards_by_dt=false",
                "observations.obs.actuator_force.actuators=elbow observations.obs.joint_velocity.joints=elbow",
                "metrics.power.actuators=elbow metrics.torque.actuators=elbow",
                "metrics.joint_velocity.joints=elbow metrics.joint_deviation.joints=elbow",
                "observations.obs.joint_position.joints=elbow metrics.action_rate.enabled=true")) {
            float[] last = Objects.requireNonNull(step(env, 1, -0.5f).finalObservations())
                    .floats(0);

            assertThat(last[0]).isEqualTo(-1.5f);
            assertThat(env.state().metrics())
                    .containsExactly(
                            new double[] {Math.abs(last[0] * last[1]), 2.25, last[1] * last[1], last[2] * last[2], 0.5},
                            within(1e-6));
        }
    }

    @Test
    void aCommandIsDrawnAgainWhenItsTimerRunsOut() {
        try (VectorEnv env = create(BARE, "commands.velocity.interval=0.06 observations.obs.command.noise=0")) {
            float[] first = observation(env);
            step(env, 2, 0);
            assertThat(observation(env)).isEqualTo(first);
            step(env, 1, 0);
            assertThat(observation(env)).isNotEqualTo(first).endsWith(0, 0);
        }
    }

    @Test
    void aStartupEventStaysAndAResetEventBuildsOnItWithoutPilingUp() {
        try (VectorEnv env = create(
                BARE,
                "observations.obs.mass.bodies=upper_arm,forearm events.mass.when=startup events.mass.scale=2,3",
                "events.mass.bodies=*arm events.load.term=mass events.load.bodies=forearm events.load.add=0,0.1")) {
            float[] first = observation(env);
            assertThat(first[0]).isBetween(2f, 3f);
            for (int episode = 0; episode < 20; episode++) {
                float[] masses = env.reset().observations().floats(0);
                assertThat(masses[0]).isEqualTo(first[0]);
                assertThat(masses[1]).isNotEqualTo(first[1]).isCloseTo(first[1], within(0.1f));
                assertThat(((SimEnv) env).backend().parameter(PhysicsParameter.BODY_MASS, 0)[2])
                        .isCloseTo(masses[1], within(1e-6));
            }
        }
    }

    @Test
    void aPushLastsForItsSeconds() {
        try (VectorEnv env = create(
                BARE,
                "observations.obs.joint_velocity.joints=elbow events.push.body=tip events.push.y=2",
                "events.push.interval=0.2 events.push.seconds=0.04")) {
            assertThat(step(env, 10, 0).observations().floats(0)).containsExactly(0);
            List<Float> speeds = IntStream.range(0, 3)
                    .mapToObj(_ -> step(env, 1, 0).observations().floats(0)[0])
                    .toList();

            assertThat(speeds.get(0)).isPositive();
            assertThat(speeds.get(1)).isGreaterThan(speeds.get(0)).isGreaterThan(speeds.get(2));
        }
    }

    @Test
    void aCurriculumMovesBetweenEpisodesAndIsAtItsEndInEvaluation() {
        try (VectorEnv env = create(
                ARM,
                "scale_rewards_by_dt=false max_episode_seconds=0.1 rewards.alive.weight=8",
                "curricula.ramp.end=20 curricula.ramp.scales=rewards.alive",
                "curricula.stages.levels=1,3 curricula.stages.steps=10 curricula.stages.scales=rewards.alive")) {
            assertThat(step(env, 5, 0).reward(0)).isZero();
            assertThat(step(env, 5, 0).reward(0)).isEqualTo(2);
            assertThat(metric(env, "curriculum/ramp")).isEqualTo(0.25);
            assertThat(step(env, 1, 0).reward(0)).isEqualTo(12);
            env.resetToEpisode(0, 3);
            assertThat(step(env, 1, 0).reward(0)).isEqualTo(24);
        }
    }

    @Test
    void aNumberedEpisodeDependsOnNeitherRowNorHistory() {
        try (VectorEnv fresh = RobotTasks.busyArm(new Shard(1, new EnvOptions(4)), "");
                VectorEnv used = RobotTasks.busyArm(new Shard(5, 3, new EnvOptions(4)), "")) {
            trace(used, 77);
            fresh.resetToEpisode(0, 9);
            used.resetToEpisode(2, 9);

            assertThat(trace(used, 20)).isEqualTo(trace(fresh, 20));
        }
    }

    @Test
    void aSavedRowGoesOnWithOtherRewardsAndWithoutAnEvent() {
        var shard = new Shard(1, new EnvOptions(1));
        try (VectorEnv env = RobotTasks.busyArm(shard, "");
                VectorEnv changed = RobotTasks.busyArm(
                        shard, "rewards.alive.weight=50 rewards.action_rate.enabled=false events.mass.enabled=false")) {
            step(env, 3, 0);
            changed.importState(env.exportState());

            assertThat(step(changed, 1, 0).reward(0)).isCloseTo(step(env, 1, 0).reward(0) + 1, within(1e-6f));
            assertThat(observation(changed)).isEqualTo(observation(env));
            changed.reset();
            SimBackend backend = ((SimEnv) changed).backend();
            assertThat(Arrays.stream(backend.parameter(PhysicsParameter.BODY_INERTIA, 0))
                            .boxed())
                    .isEqualTo(backend.model().defaults().get(PhysicsParameter.BODY_INERTIA));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rewards.joint_velocity.joints=elbov | env.rewards.joint_velocity: no hinge or slide joint matches elbov
            observations.obs.height.bodies=leg* | The model has upper_arm, forearm, tip, target
            rewards.track_target.body=tip | it needs env.commands.target
            rewards.track_target.std=0 | env.rewards.track_target.std = 0.0, but
            events.kick.x=1 | env.events.kick: it needs a robot with a free joint
            events.push.when=reset | env.events.push.when = reset, but it must be step or interval
            events.mass.add=2,1 | env.events.mass.add = [2.0, 1.0], but it must be a range
            actions.joint_position.scale=1 | actuator shoulder is no position servo
            actions.joint_velocity.kd=1 | env.actions.joint_effort already drives shoulder
            actions.joint_effort.enabled=no | env.actions needs an entry
            curricula.ramp.end=9 curricula.ramp.scales=rewards.x | it scales rewards.x, but there is no such entry
            keyframe=bend | Did you mean bent?
            ctrl_dt=0.025 | env.ctrl_dt = 0.025, but it must be a whole multiple
            model=builtin:horse | builtin:quadruped or builtin:arm
            """)
    void aMistakeNamesItsEntryAndTheFix(String words, String message) {
        assertThatThrownBy(() -> create(ARM, words))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }
}
