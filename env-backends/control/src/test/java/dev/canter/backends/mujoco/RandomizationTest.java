package dev.canter.backends.mujoco;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.canter.env.sim.Field;
import dev.canter.env.sim.PhysicsParameter;
import dev.canter.env.sim.ResetBatch;
import dev.canter.env.sim.SimBackend;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A row with changed parameters must move as a model that was compiled with those values does. */
class RandomizationTest {
    private static final String MODEL = """
            <mujoco>
              <option gravity="0 0 $gravity"/>
              <worldbody>
                <body pos="0 0 -0.1">
                  <geom type="box" size="0.5 0.5 0.1" pos="0.5 0 0"/>
                  <geom name="left" type="box" size="0.5 0.5 0.1" pos="-0.5 0 0"/>
                </body>
                <body pos="0 0 0.3" euler="10 5 0">
                  <freejoint/>
                  <inertial pos="$center 0 0" quat="$turn" mass="$mass" diaginertia="$inertia 0.03 0.03"/>
                  <geom size="$radius" pos="0.25 0 0" priority="1"
                        friction="$friction" solref="$solref 1" solimp="$solimp 0.95"/>
                  <geom name="heel" type="capsule" size="0.05 $length" pos="-0.25 0 0"/>
                  <body pos="0 0 0.2">
                    <joint name="arm" axis="0 1 0" armature="$armature" damping="$damping" frictionloss="$loss"/>
                    <geom type="capsule" fromto="0 0 0 0 0 0.1" size="0.03"/>
                  </body>
                </body>
              </worldbody>
              <contact><pair geom1="left" geom2="heel" friction="$pair $pair"/></contact>
              <actuator><position joint="arm" kp="$kp" kv="$kd"/></actuator>
            </mujoco>""";

    private static final Map<String, String> USUAL = Map.ofEntries(
            Map.entry("gravity", "-9.81"),
            Map.entry("center", "0"),
            Map.entry("turn", "1 0 0 0"),
            Map.entry("mass", "2"),
            Map.entry("inertia", "0.02"),
            Map.entry("radius", "0.05"),
            Map.entry("friction", "1"),
            Map.entry("solref", "0.02"),
            Map.entry("solimp", "0.9"),
            Map.entry("length", "0.05"),
            Map.entry("armature", "0.01"),
            Map.entry("damping", "0.1"),
            Map.entry("loss", "0"),
            Map.entry("pair", "1"),
            Map.entry("kp", "3"),
            Map.entry("kd", "0.1"));

    @ParameterizedTest
    @CsvSource({
        "GRAVITY, gravity, -3",
        "BODY_MASS, mass, 7",
        "BODY_IPOS, center, 0.2",
        "BODY_INERTIA, inertia, 0.05",
        "BODY_IQUAT, turn, 0.8 0 0.6 0",
        "DOF_ARMATURE, armature, 0.2",
        "DOF_DAMPING, damping, 2",
        "DOF_FRICTION_LOSS, loss, 0.5",
        "GEOM_FRICTION, friction, 0.05",
        "GEOM_SIZE, radius, 0.15",
        "GEOM_SIZE, length, 0.15",
        "GEOM_SOLREF, solref, 0.06",
        "GEOM_SOLIMP, solimp, 0.3",
        "PAIR_FRICTION, pair, 0.01",
        "KP, kp, 20",
        "KD, kd, 0.6"
    })
    void aChangedRowMovesAsItsOwnModelDoes(PhysicsParameter parameter, String name, String value) {
        TestModels.assumeInstalled();
        try (SimBackend compiled = TestModels.built(model(name, value), 1);
                SimBackend changed = TestModels.built(model("", ""), 2)) {
            var batch = new ResetBatch(changed.model(), 2);
            double[] values = compiled.parameter(parameter, 0);
            System.arraycopy(values, 0, batch.randomize(batch.add(0), parameter), 0, values.length);
            changed.setState(batch);
            TestModels.drive(compiled, 100);
            TestModels.drive(changed, 100);

            double[] expected = compiled.view(Field.QPOS);
            assertThat(TestModels.view(changed, Field.QPOS, 0)).containsExactly(expected, within(1e-7));
            double[] usual = TestModels.view(changed, Field.QPOS, 1);
            assertThat(IntStream.range(0, usual.length)
                            .mapToDouble(i -> Math.abs(usual[i] - expected[i]))
                            .sum())
                    .isGreaterThan(1e-4);
        }
    }

    @Test
    void theCentreOfMassOfALoneBodyCanMove() {
        TestModels.assumeInstalled();
        String ball = "<mujoco><worldbody><body><freejoint/><geom size='0.1'/></body></worldbody></mujoco>";
        try (SimBackend backend = TestModels.built(ball, 1)) {
            var batch = new ResetBatch(backend.model(), 1);
            batch.shiftBaseCenter(batch.add(0), 0.05, 0, 0);
            batch.qvel()[5] = 10;
            backend.setState(batch);
            TestModels.drive(backend, 50);

            assertThat(backend.divergence(0)).isNull();
            // The spin about the origin sends the centre off along y at 0.5 m/s, and the origin circles that.
            assertThat(backend.view(Field.QPOS)[1]).isCloseTo(0.5 * 0.3 - 0.05 * StrictMath.sin(3), within(5e-3));
        }
    }

    private static String model(String name, String value) {
        return Pattern.compile("\\$(\\w+)")
                .matcher(MODEL)
                .replaceAll(match -> match.group(1).equals(name) ? value : USUAL.getOrDefault(match.group(1), ""));
    }
}
