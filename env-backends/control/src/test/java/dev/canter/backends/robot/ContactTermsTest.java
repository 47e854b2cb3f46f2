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
import org.junit.jupiter.params.provider.ValueSource;

/** What counts as a touch, and whose friction an event changes. */
class ContactTermsTest {
    /** It is on the floor for a few milliseconds of the eleventh step, and off again at its end. */
    private static final String BOUNCE = """
            <option timestep="0.001"/>
            <default><geom solref="-200000 0"/></default>
            <worldbody>
              <geom type="plane" size="0 0 1"/>
              <body name="ball" pos="0 0 0.26"><joint name="z" type="slide"/><geom size="0.05"/></body>
            </worldbody>
            <actuator><motor joint="z"/></actuator>""";

    /** A block on a slope of 1 in 2, which a friction of 0.3 does not hold. */
    private static final String SLOPE = """
            <option gravity="5 0 -10" cone="elliptic"/>
            <default><geom friction="0.3"/></default>
            <worldbody>
              <geom name="floor" type="plane" size="0 0 1"/>
              <body name="block" pos="0 0 0.02">
                <freejoint/>
                <geom name="sole" type="box" size="0.1 0.1 0.02" %s/>
                <body name="marker"/>
                <body name="rotor" pos="0 0 0.04">
                  <joint name="rotor"/><geom name="rotor" size="0.01" contype="2" conaffinity="2"/>
                </body>
              </body>
            </worldbody>
            <actuator><motor joint="rotor"/></actuator>
            %s""";

    private static final String PAIR = "<contact><pair geom1='floor' geom2='sole' friction='0.3 0.3'/></contact>";
    private static final String IDLE = "actions.it.term=joint_effort observations.obs.last_action.noise=0";

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"joint_effort.scale=1", "joint_velocity.kd=1e-9"})
    void aTouchBetweenTwoStepsCountsOnce(String action) {
        String task = "actions." + action + " observations.obs.contact.noise=0 rewards.contact.weight=1";
        try (VectorEnv env = RobotTasks.onModel(folder, BOUNCE, task);
                VectorEnv ending = RobotTasks.onModel(folder, BOUNCE, task, "terminations.contact.bodies=ball")) {
            assertThat(step(env, 10, 0).reward(0)).isZero();
            assertThat(step(env, 1, 0).reward(0)).isOne();
            assertThat(observation(env)).as("the touch at the step's end").containsExactly(0);
            assertThat(step(env, 1, 0).reward(0)).isZero();
            assertThat(step(ending, 11, 0).terminated(0)).isTrue();
            assertThat(step(ending, 1, 0).terminated(0)).isFalse();
        }
    }

    @Test
    void aBodyThatIsGrippedFromTwoSidesTouchesThoughTheForcesCancel() {
        String vice = """
                <option gravity="0 0 0"/>
                <worldbody>
                  <geom size="0.1" pos="-0.19 0 0"/><geom size="0.1" pos="0.19 0 0"/>
                  <body><joint name="x" type="slide" axis="1 0 0"/><geom size="0.1"/></body>
                </worldbody>
                <actuator><motor joint="x"/></actuator>""";
        try (VectorEnv env = RobotTasks.onModel(
                folder,
                vice,
                "actions.joint_effort.scale=1 observations.obs.contact.noise=0",
                "observations.obs.contact_force.noise=0")) {
            assertThat(step(env, 3, 0).observations().floats(0))
                    .containsExactly(new float[] {1, 0, 0, 0}, within(1e-4f));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "observations.obs.contact.bodies",
                "observations.obs.contact_force.bodies",
                "observations.obs.air_time.bodies",
                "rewards.contact.bodies",
                "rewards.air_time.feet",
                "rewards.foot_slip.feet",
                "metrics.swing_time.feet",
                "metrics.swing_height.feet",
                "rewards.gait_contact.phases=0 rewards.gait_contact.feet",
                "terminations.contact.bodies"
            })
    void aTermThatReadsContactsRefusesABodyWithoutGeoms(String key) {
        assertThatThrownBy(() -> slope("", "", key + "=marker"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("body marker can touch nothing", "such as block");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ""                          | ""                                                        | block,r*
            contype='3'                 | ""                                                        | rotor
            contype='0' conaffinity='0' | ""                                                        | block
            ""                          | <option><flag contact='disable'/></option>                | block
            ""                          | <contact><exclude body1='world' body2='block'/></contact> | block
            """)
    void aBodyWhoseContactsAreAllFilteredOutIsRefused(String sole, String more, String bodies) {
        assertThatThrownBy(() -> slope(sole, more, "rewards.contact.bodies=" + bodies))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("can touch nothing");
    }

    @Test
    void aWildcardNeedsOneBodyThatCanTouchAndAPairIsEnough() {
        try (VectorEnv env = slope("contype='0' conaffinity='0'", PAIR, "observations.obs.contact.bodies=*")) {
            assertThat(step(env, 1, 0).observations().floats(0))
                    .endsWith(1, 0, 0)
                    .hasSize(4);
        }
    }

    /** With the friction f it gains 5 - 10 f m/s in a second. */
    @ParameterizedTest
    @CsvSource({
        "true, *, 1.5, 0.5",
        "true, floor, 1.5, 0.5",
        "true, sole, 3, 0",
        "false, sole, 1.5, 0.5",
        "false, *, 0.5, 3.5"
    })
    void frictionIsScaledOnceWhereverAContactTakesItFrom(boolean pair, String geoms, double scale, float speed) {
        try (VectorEnv env = slope(
                "priority='1'",
                pair ? PAIR : "",
                "rewards.forward_velocity.weight=1 events.friction.geoms=" + geoms,
                "events.friction.scale=" + scale)) {
            assertThat(step(env, 50, 0).reward(0)).isCloseTo(speed, within(0.05f));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            priority='1'            | floor | 2     | the higher priority: also select sole
            priority='-1'           | sole  | 2     | the higher priority: also select floor
            ""                      | sole  | 0.5,1 | the greater friction: also select floor
            ""                      | rotor | 2     | no contact with friction
            priority='1' condim='1' | *     | 2     | no contact with friction
            """)
    void aFrictionEventThatCanChangeNoContactIsRefused(String sole, String geoms, String scale, String message) {
        assertThatThrownBy(() -> slope(sole, "", "events.friction.geoms=" + geoms, "events.friction.scale=" + scale))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void theGroundIsRefusedWithoutAGeomThatOutranksItThoughOthersDoNot() {
        String crate = "<worldbody><body pos='2 0 1'><freejoint/><geom size='0.1'/></body></worldbody>";
        assertThatThrownBy(() -> slope("priority='1'", crate, "events.friction.geoms=floor events.friction.scale=2"))
                .hasMessageContaining("also select sole");
    }

    @Test
    void twoEventsTogetherCanLowerAContactsFriction() {
        try (VectorEnv env = slope(
                "",
                "",
                "rewards.forward_velocity.weight=1 events.friction.geoms=sole events.friction.scale=0.5",
                "events.ground.term=friction events.ground.geoms=floor events.ground.scale=0.5")) {
            assertThat(step(env, 50, 0).reward(0)).isCloseTo(3.5f, within(0.05f));
        }
    }

    private VectorEnv slope(String sole, String more, String... words) {
        return RobotTasks.onModel(folder, SLOPE.formatted(sole, more), IDLE, String.join(" ", words));
    }
}
