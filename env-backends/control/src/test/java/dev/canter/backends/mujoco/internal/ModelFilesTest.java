package dev.canter.backends.mujoco.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.backends.mujoco.Mujoco;
import dev.canter.backends.mujoco.TestModels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelFilesTest {
    @TempDir
    private Path folder;

    @Test
    void findsIncludesAttachedModelsAndAssetsWhereverTheyLie() throws IOException {
        Path scene = write("scenes/scene.xml", """
                <mujoco>
                  <!-- not -- this one: <include file="old.xml"/> -->
                  <asset><mesh name="a>b" file = 'leg.stl'/><model file="../props/cup.xml"/></asset>
                  <include file="../robot/robot.xml"/>
                </mujoco>""");
        write("scenes/old.xml", "<mujoco/>");
        Path robot =
                write("robot/robot.xml", "<mujoco><include file='settings.xml'/><texture fileup='sky.png'/></mujoco>");
        Path settings = write("robot/settings.xml", "<mujoco><compiler meshdir='../meshes' assetdir='art'/></mujoco>");
        Path cup = write("props/cup.xml", "<mujoco><asset><mesh file='cup.obj'/></asset></mujoco>");

        assertThat(ModelFiles.of(scene)).containsExactly(scene, cup, robot, settings);
        List<Path> assets =
                List.of(write("props/cup.obj", ""), write("meshes/leg.stl", ""), write("scenes/art/sky.png", ""));
        assertThat(ModelFiles.of(scene)).containsAll(assets).hasSize(7);
    }

    @Test
    void aModelIsCompiledAgainWhenAnIncludeWasEdited() throws IOException {
        TestModels.assumeInstalled();
        Path model = write("model.xml", "<mujoco><include file='options.xml'/></mujoco>");
        Files.setLastModifiedTime(
                write("options.xml", "<mujoco><option timestep='0.25'/></mujoco>"), FileTime.fromMillis(0));
        assertThat(Mujoco.engine(model, 0).model().timestep()).isEqualTo(0.25);

        write("options.xml", "<mujoco><option timestep='0.5'/></mujoco>");
        assertThat(Mujoco.engine(model, 0).model().timestep()).isEqualTo(0.5);
    }

    private Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }
}
