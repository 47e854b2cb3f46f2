package dev.canter.backends.mujoco;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.canter.env.scene.Color;
import dev.canter.env.scene.Geometry;
import dev.canter.env.scene.Pose;
import dev.canter.env.scene.Solid;
import dev.canter.env.sim.SimBackend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GeomSolidsTest {
    private static final String MODEL = """
            <mujoco>
              <asset>
                <material name="red" rgba="1 0 0 1"/>
                <texture name="green" type="2d" builtin="flat" rgb1="0 1 0" rgb2="0 1 0" width="4" height="4"/>
                <material name="grass" texture="green"/>
                <mesh name="corner" file="corner.obj"/>
                <hfield name="hill" nrow="2" ncol="3" size="2 1 0.5 0.1" elevation="0 1 0  0 1 0"/>
              </asset>
              <worldbody>
                <geom type="plane" size="3 4 1" material="grass"/>
                <geom type="hfield" hfield="hill" material="red" rgba="0 0 1 1"/>
                <geom size="1" group="3"/>
                <geom size="1" rgba="1 1 1 0"/>
                <body name="marker" mocap="true">
                  <geom type="cylinder" size="0.1 0.2" material="red"/>
                  <geom type="mesh" mesh="corner"/>
                </body>
              </worldbody>
            </mujoco>""";

    @Test
    void showsTheVisibleGeomsWithTheirColoursAndPoses(@TempDir Path folder) throws IOException {
        TestModels.assumeInstalled();
        Files.writeString(
                folder.resolve("corner.obj"),
                "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
        Path file = Files.writeString(folder.resolve("scene.xml"), MODEL);
        try (SimBackend backend = SimBackend.of(Mujoco.engine(file, 0), 2, 1)) {
            backend.materialize();
            backend.setMocap(1, new int[] {1}, new double[] {1, 2, 3, 0, 0.8, 0, 0.6});

            List<Solid> solids = backend.solids(1);

            assertThat(solids).hasSize(4);
            assertThat(solids.get(0))
                    .isEqualTo(new Solid(new Geometry.Floor(3, 4), Pose.at(0, 0, 0), new Color(0, 1, 0)));
            var hill = (Geometry.Mesh) solids.get(1).shape();
            assertThat(hill.positions()).startsWith(-2, -1, 0, 0, -1, 0.5f, 2, -1, 0, -2, 1, 0);
            assertThat(hill.triangles()).hasSize(12).startsWith(0, 1, 4);
            assertThat(solids.get(1).color()).isEqualTo(new Color(0, 0, 1));
            assertThat(solids.get(2).shape()).isEqualTo(new Geometry.Cylinder(0.1, 0.2));
            assertThat(solids.get(2).color()).isEqualTo(new Color(1, 0, 0));
            Pose pose = solids.get(2).pose();
            assertThat(new double[] {pose.x(), pose.y(), pose.z(), pose.qw(), pose.qx(), pose.qy(), pose.qz()})
                    .containsExactly(new double[] {1, 2, 3, 0, 0.8, 0, 0.6}, within(1e-12));
            assertThat(((Geometry.Mesh) solids.get(3).shape()).triangles()).hasSize(12);
            assertThat(backend.solids(0).get(3).shape()).isSameAs(solids.get(3).shape());
            assertThat(backend.solids(0).get(2).pose()).isEqualTo(Pose.at(0, 0, 0));
        }
    }
}
