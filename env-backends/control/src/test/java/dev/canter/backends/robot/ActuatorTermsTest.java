package dev.canter.backends.robot;

import static dev.canter.backends.robot.RobotTasks.step;
import static dev.canter.backends.robot.RobotTasks.trace;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.canter.common.BadInputException;
import dev.canter.env.TrainingState;
import dev.canter.env.VectorEnv;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.SimEnv;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Targets and efforts are those of the driven joint or tendon, whatever lies between it and the control. */
class ActuatorTermsTest {
    /** A hinge that rests at 0.6 rad in the keyframe. */
    private static final String WHEEL = """
            <option gravity="0 0 0" integrator="implicitfast" actuatorgroupdisable="3"/>
            <worldbody><body name="wheel">
              <joint name="axle" %s/><inertial pos="0 0 0" mass="1" diaginertia="0.01 0.01 0.01"/><site name="hub"/>
            </body></worldbody>
            <actuator>%s</actuator>
            <keyframe><key name="home" qpos="0.6"/></keyframe>""";

    /** A slider at x = 0.25 in the keyframe. One tendon is 2 x long, and the other 1 + x. */
    private static final String SLIDER = """
            <option gravity="0 0 0" integrator="implicitfast"/>
            <worldbody>
              <site name="wall" pos="-1 0 0"/>
              <body>
                <joint name="x" type="slide" axis="1 0 0" damping="10"/><geom size="0.1" mass="0.1"/><site name="eye"/>
              </body>
            </worldbody>
            <tendon>
              <fixed name="fixed"><joint joint="x" coef="2"/></fixed>
              <spatial name="spatial"><site site="wall"/><site site="eye"/></spatial>
            </tendon>
            <actuator>%s</actuator>
            <keyframe><key name="home" qpos="0.25"/></keyframe>""";

    private static final String POSITION = "keyframe=home observations.obs.joint_position.noise=0";
    private static final String TARGET = "actions.joint_position.scale=0.4";

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<position joint='axle' gear='2' kp='5' kv='0.2'/>",
                "<position joint='axle' gear='-3' kp='5' kv='0.2'/>",
                "<position joint='axle' gear='2' kp='5' kv='0.2' timeconst='0.05'/>",
                "<general joint='axle' gainprm='0.1' biastype='affine' biasprm='3 -20 -1'/>",
                "<pid joint='axle' gear='2' kp='5' kv='0.2' input='pos'/>"
            })
    void aPositionServoReachesTheJointsTarget(String servo) {
        try (VectorEnv env = wheel("", servo, POSITION, TARGET)) {
            assertThat(after(env, 75, 1)).containsExactly(new float[] {0.4f}, within(1e-4f));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<velocity joint='axle' gear='2' kv='1'/>",
                "<velocity joint='axle' gear='-0.5' kv='1'/>",
                "<intvelocity joint='axle' gear='2' kp='5' kv='0.2' actrange='-99 99'/>"
            })
    void aVelocityServoReachesTheJointsSpeed(String servo) {
        try (VectorEnv env =
                wheel("", servo, "actions.joint_velocity.scale=3 observations.obs.joint_velocity.noise=0")) {
            assertThat(after(env, 50, 1)).containsExactly(new float[] {3}, within(1e-3f));
        }
    }

    @Test
    void aPdLoopPullsTowardsItsTargetThroughANegativeGear() {
        try (VectorEnv env = wheel(
                "",
                "<motor joint='axle' gear='-2'/>",
                POSITION,
                TARGET,
                "actions.joint_position.kp=2 actions.joint_position.kd=0.2")) {
            assertThat(after(env, 75, 1)).containsExactly(new float[] {0.4f}, within(1e-4f));
        }
    }

    /** The joint's damping is 2, so it ends up turning at half its torque. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ""                      | <motor joint='axle' gear='5'/>                      | 5
            ""                      | <motor joint='axle' gear='-5' forcerange='-.4 .4'/> | -2
            actuatorfrcrange='-3 3' | <motor joint='axle' gear='5'/>                      | 3
            ""                      | <motor site='hub' gear='0 0 0 0 0 4'/>              | 4
            """)
    void effortsAreThoseAtTheJoint(String limit, String motor, double torque) {
        try (VectorEnv env = wheel(
                "damping='2' " + limit,
                motor,
                "actions.joint_effort.scale=1",
                "observations.obs.actuator_force.noise=0 rewards.power.weight=1 rewards.torque.weight=100")) {
            assertThat((double) after(env, 20, 1)[0]).isCloseTo(torque, within(1e-6));
            assertThat((double) env.state().reward(0))
                    .isCloseTo(torque * torque / 2 + 100 * torque * torque, within(1e-3));
        }
    }

    @Test
    void actuatorsOnOneJointShareItsLimit() {
        try (VectorEnv env = wheel(
                "actuatorfrcrange='-2 2'",
                "<motor joint='axle' gear='3'/><motor joint='axle'/>",
                "actions.joint_effort.scale=1 observations.obs.actuator_force.noise=0")) {
            assertThat(after(env, 1, 1)).containsExactly(1.5f, 0.5f);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            <position tendon='fixed' kp='100'/>            | 0   | 0.2
            <position tendon='spatial' gear='2' kp='100'/> | 0   | 0.4
            <motor tendon='fixed' gear='3'/>               | 30  | 0.2
            <motor tendon='spatial'/>                      | 200 | 0.4
            """)
    void aTendonsTargetIsALengthFromItsDefault(String actuator, double kp, float moved) {
        try (VectorEnv env = RobotTasks.onModel(
                folder, SLIDER.formatted(actuator), POSITION, TARGET, "actions.joint_position.kp=" + kp)) {
            assertThat(after(env, 5, 0)).containsExactly(new float[] {0}, within(1e-9f));
            assertThat(after(env, 50, 1)).containsExactly(new float[] {moved}, within(1e-4f));
        }
    }

    @Test
    void aTendonsPowerIsWhatTheDamperTakes() {
        try (VectorEnv env = RobotTasks.onModel(
                folder,
                SLIDER.formatted("<motor tendon='fixed' gear='3'/>"),
                POSITION,
                "actions.joint_effort.scale=1 rewards.power.weight=1")) {
            // 6 N on the slider, which then moves at 0.6 m/s.
            assertThat(step(env, 20, 1).reward(0)).isCloseTo(3.6f, within(1e-4f));
        }
    }

    @Test
    void aPdLoopOnATendonResumesExactly() {
        String model = SLIDER.formatted("<motor tendon='spatial'/>");
        String loop = "actions.joint_position.kp=50 actions.joint_position.kd=1 rewards.power.weight=1";
        try (VectorEnv whole = RobotTasks.onModel(folder, model, POSITION, loop);
                VectorEnv resumed = RobotTasks.onModel(folder, model, POSITION, loop)) {
            trace(whole, 9);
            resumed.importState(whole.exportState());

            assertThat(trace(resumed, 9)).isEqualTo(trace(whole, 9));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            joint_position | gainprm='0.1' biasprm='1 -2 -0.1' | gainprm='0.2' biasprm='2 -4 -0.3'
            joint_velocity | gainprm='0.1' biasprm='0 0 -0.1'  | gainprm='0.3' biasprm='0 0 -0.3'
            """)
    void changedGainsActAsAModelThatHasThem(String action, String weak, String strong) {
        String servo = "<general joint='axle' biastype='affine' %s/>";
        String task = POSITION + " actions." + action + ".scale=1";
        try (VectorEnv changed = wheel("", servo.formatted(weak), task, "events.gains.kp=2 events.gains.kd=3");
                VectorEnv compiled = wheel("", servo.formatted(strong), task)) {
            assertThat(after(changed, 4, 1)).containsExactly(after(compiled, 4, 1), within(1e-6f));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            intvelocity joint='axle' actrange='-1 1' | joint_position.scale=1 | it is no position servo: its control
            motor joint='axle'                       | joint_velocity.scale=1 | it is no velocity servo: it is a motor
            position joint='axle'                    | joint_velocity.scale=1 | it is no velocity servo: it is a pos
            velocity joint='axle'                    | joint_velocity.kd=1    | it is no motor: its control is a speed
            damper joint='axle' ctrlrange='0 1'      | joint_position.kp=1    | it is no motor: its control is no force
            motor site='hub'                         | joint_position.kp=1    | it drives nothing that has a position
            motor joint='axle' group='3'             | joint_effort.actuators=it | it is switched off
            motor joint='axle' | joint_effort.scale=1 events.gains.kp=2 events.gains.actuators=it | it has no gains
            """)
    void aTermThatDoesNotSuitAnActuatorNamesIt(String actuator, String words, String message) {
        assertThatThrownBy(() -> wheel("", "<" + actuator + " name='it'/>", POSITION, "actions." + words))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("actuator " + message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            motor gear='2'                                | joint_velocity.scale=0.3 | 0.3
            intvelocity gear='2' kp='1' actrange='-9 9'   | joint_position.scale=0.3 | 0.9
            velocity gear='-2'                            | joint_velocity.kd=0.5    | 0.5
            """)
    void anUnfitActionThatIsAllowedSendsItsPlainValue(String actuator, String action, double control) {
        try (VectorEnv env = wheel(
                "",
                "<" + actuator + " joint='axle' name='it'/>",
                POSITION,
                "actions." + action,
                "sim_dt=0.02 allow_unfit_terms=true")) {
            step(env, 1, 1);

            assertThat(((SimEnv) env).controls()).containsExactly(new double[] {control}, within(1e-12));
            assertThat(env.diagnostics().get("warnings").toString())
                    .contains("env.actions." + action.substring(0, action.indexOf('.')), "actuator it is no ");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<velocity joint='axle' kv='1'/>",
                "<general joint='axle' gainprm='0.1' biastype='affine' biasprm='0 -20 -1'/>"
            })
    void savedGainsOfZeroAreTheModelsInFormat1AndOtherwiseStayZero(String servo) {
        String action = servo.contains("velocity") ? "actions.joint_velocity.scale=1" : TARGET;
        String noGains = "events.gains.kp=0 events.gains.kd=0";
        try (VectorEnv limp = wheel("", servo, POSITION, action, noGains);
                VectorEnv usual = wheel("", servo, POSITION, action)) {
            limp.initialize();
            TrainingState saved = limp.exportState();

            limp.importState(saved);
            assertThat(after(limp, 20, 1)).containsExactly(0);
            limp.importState(asFormat1(saved));
            assertThat(after(limp, 20, 1)).isEqualTo(after(usual, 20, 1));
            assertThat(RobotTasks.observation(limp)[0]).isGreaterThan(0.3f);
        }
    }

    /** Renames the mark that format 1 lacks, and renews the checksum at the row's end. */
    private static TrainingState asFormat1(TrainingState saved) {
        byte[] row = new String(saved.rows().getFirst(), StandardCharsets.ISO_8859_1)
                .replace("has_all_gains", "anything_else")
                .getBytes(StandardCharsets.ISO_8859_1);
        int end = row.length - Integer.BYTES;
        var checksum = new CRC32C();
        checksum.update(row, 0, end);
        ByteBuffer.wrap(row).putInt(end, (int) checksum.getValue());
        return new TrainingState(saved.stepCounter(), List.of(row));
    }

    @Test
    void anAllowedStartPoseMovesTheLoosePropBesideAFixedRobot() {
        String scene = """
                <worldbody>
                  <body name="arm"><joint name="axle"/><geom size="0.1"/></body>
                  <body name="prop" pos="1 0 0"><freejoint/><geom size="0.1"/></body>
                </worldbody>
                <actuator><motor joint="axle"/></actuator>""";
        String task = "actions.joint_effort.scale=1 observations.obs.joint_position.noise=0 events.start_pose.x=0.5";
        assertThatThrownBy(() -> RobotTasks.onModel(folder, scene, task)).hasMessageContaining("env.events.start_pose");
        try (VectorEnv env = RobotTasks.onModel(folder, scene, task, "allow_unfit_terms=true")) {
            env.initialize();

            assertThat(((SimEnv) env).backend().view(Field.QPOS)[1]).isEqualTo(1.5);
            assertThat(env.diagnostics().get("warnings").toString()).contains("env.events.start_pose", "moves prop");
        }
    }

    private VectorEnv wheel(String joint, String actuators, String... words) {
        return RobotTasks.onModel(folder, WHEEL.formatted(joint, actuators), words);
    }

    private static float[] after(VectorEnv env, int steps, float action) {
        return step(env, steps, action).observations().floats(0);
    }
}
