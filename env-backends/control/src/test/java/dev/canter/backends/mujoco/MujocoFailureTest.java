package dev.canter.backends.mujoco;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.canter.common.BadInputException;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.ResetBatch;
import dev.canter.env.sim.SimBackend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MujocoFailureTest {
    @TempDir
    private Path folder;

    @BeforeEach
    void needsMujoco() {
        TestModels.assumeInstalled();
    }

    @Test
    void anUnstableRowIsReportedInMujocosWordsAndSparesTheOthers() throws IOException {
        try (SimBackend backend = TestModels.tumblers(3, 1);
                SimBackend twin = TestModels.tumblers(1, 1)) {
            for (int round = 0; round < 2; round++) {
                backend.stageWrench(1, 1, new double[] {1e15, 0, 0, 0, 0, 0});
                TestModels.drive(backend, 3);
                TestModels.drive(twin, 3);

                assertThat(backend.divergence(1)).contains("MuJoCo: Nan, Inf or huge value in QACC at DOF 0");
                assertThat(backend.divergence(2)).isNull();
                assertThat(TestModels.saved(backend, 2)).isEqualTo(TestModels.saved(twin, 0));

                var batch = new ResetBatch(backend.model(), 3);
                batch.add(1);
                backend.setState(batch);
                assertThat(backend.divergence(1)).isNull();
            }
        }
        assertThat(Path.of("MUJOCO_LOG.TXT")).doesNotExist();
    }

    @Test
    void runningOutOfMemoryEndsOnlyThatRowHoweverOften() {
        try (SimBackend backend = TestModels.unbuilt(TestModels.CRAMPED, 6, 2)) {
            backend.materialize();
            var batch = new ResetBatch(backend.model(), 6);
            for (int row = 0; row < 6; row++) {
                batch.add(row);
                for (int box = 0; box < 4; box++) batch.qpos()[28 * row + 7 * box + 2] = row % 2 == 0 ? 0.09 : 5;
            }
            for (int round = 0; round < 300; round++) {
                backend.setState(batch);
                TestModels.drive(backend, 1);
                // The collector walks the stacks of the threads that have jumped.
                if (round % 100 == 0) System.gc();

                for (int row = 0; row < 6; row += 2) {
                    assertThat(backend.divergence(row)).contains("mj_stackAlloc: out of memory", "<size>");
                    assertThat(backend.divergence(row + 1)).isNull();
                    assertThat(TestModels.view(backend, Field.QVEL, row + 1)[2]).isCloseTo(-9.81 * 0.006, within(1e-9));
                }
            }
        }
    }

    @Test
    void aFullListOfConstraintsIsReported() {
        String crowd = TestModels.CRAMPED.replace("8K", "24K");
        try (SimBackend backend = TestModels.built(crowd, 1)) {
            TestModels.drive(backend, 50);

            assertThat(backend.divergence(0)).contains("MuJoCo: ", "arena", "<size>");
        }
    }

    @Test
    void aBrokenModelIsRefusedInMujocosWords() throws IOException {
        Path file = Files.writeString(folder.resolve("robot.xml"), "<mujoco><worldbody><gem/></worldbody></mujoco>");
        assertThatThrownBy(() -> Mujoco.engine(file, 0))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("robot.xml", "unrecognized element", "gem", "env.model");

        Files.writeString(file, "<mujoco><worldbody><body><joint/></body></worldbody></mujoco>");
        assertThatThrownBy(() -> Mujoco.engine(file, 0))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("mass and inertia of moving bodies");

        Files.writeString(file, TestModels.CRAMPED.replace("8K", "100"));
        assertThatThrownBy(() -> Mujoco.engine(file, 0))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("out of memory");

        Files.writeString(file, TestModels.TUMBLER);
        assertThat(Mujoco.engine(file, 0).model().file()).contains(file);
    }

    @Test
    void aMissingModelIsRefused() {
        assertThatThrownBy(() -> Mujoco.engine(folder.resolve("none.xml"), 0))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("none.xml does not exist", "env.model");
    }
}
