package dev.canter.backends.mujoco.binding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.backends.mujoco.Mujoco;
import dev.canter.backends.mujoco.TestModels;
import dev.canter.common.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MujocoLibraryTest {
    @TempDir
    private Path folder;

    @Test
    void aMissingLibraryNamesTheRemedy() {
        assertThatThrownBy(() -> MujocoLibrary.open(folder.resolve("libmujoco.so")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("not installed", "canter setup mujoco", "MUJOCO_LIBRARY");
    }

    @Test
    void aFileThatIsNoLibraryIsRefusedWithTheSystemsReason() throws IOException {
        Path file = Files.writeString(folder.resolve("libmujoco.so"), "short");

        assertThatThrownBy(() -> MujocoLibrary.open(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("cannot be loaded", "libmujoco.so: file too short", "canter setup mujoco");
    }

    @Test
    void anotherLibraryIsRefused() {
        Path zip = Path.of(System.getProperty("java.home"), "lib", System.mapLibraryName("zip"));

        assertThatThrownBy(() -> MujocoLibrary.open(zip))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("is not MuJoCo");
    }

    @ParameterizedTest
    @CsvSource({"337, 3.3.7", "3011000, 3.11.0", "3012001, 3.12.1"})
    void anotherVersionIsRefused(int number, String name) {
        assertThatThrownBy(() -> MujocoLibrary.requireVersion(Path.of("libmujoco.so"), number))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("is MuJoCo " + name, "3.12.0 is needed", "canter setup mujoco");
    }

    @Test
    void anErrorIsSurvivedOnProcessorsWithoutAJump() {
        TestModels.assumeInstalled();
        MujocoLibrary library = MujocoLibrary.open(Mujoco.load(), ThreadGuard::new);
        try (MjModel model = MjcfCompiler.compile(library, "cramped", TestModels.CRAMPED, 0);
                MjData data = new MjData(model)) {
            assertThatThrownBy(() -> {
                        for (int step = 0; step < 200; step++) data.run(MjFunction.STEP, model);
                    })
                    .isInstanceOf(MujocoException.class)
                    .hasMessageContaining("stack overflow");

            data.run(MjFunction.RESET_DATA, model);
            data.run(MjFunction.STEP, model);
            assertThat(data.time()).isEqualTo(0.002);
        } finally {
            // The process has one handler.
            MujocoLibrary.open(library.file());
        }
    }
}
