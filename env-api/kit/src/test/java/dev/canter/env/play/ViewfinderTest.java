package dev.canter.env.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.canter.env.EnvOptions;
import dev.canter.env.Episode;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import dev.canter.env.scene.Color;
import dev.canter.env.scene.Frame;
import dev.canter.env.scene.Overlay;
import dev.canter.env.scene.Paintable;
import dev.canter.env.scene.Point;
import dev.canter.env.scene.Pose;
import dev.canter.env.scene.Scene;
import dev.canter.env.scene.Solid;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ViewfinderTest {
    @Test
    void rowsAndTheirOverlaysAreShiftedOnAGrid() {
        List<Overlay> mark = List.of(Overlay.sphere(new Point(0, 0, 1), 0.1));
        Scene scene = Viewfinder.of(BallEnv.rows(5))
                .spacing(3)
                .overlays(() -> Arrays.asList(null, List.of(), null, mark, null))
                .scene();

        assertThat(scene.solids())
                .extracting(solid -> solid.pose().x(), solid -> solid.pose().y())
                .containsExactly(tuple(0.0, 0.0), tuple(0.0, 3.0), tuple(3.0, 0.0), tuple(3.0, 3.0), tuple(6.0, 0.0));
        assertThat(scene.overlays()).extracting(Overlay::pose).containsExactly(Pose.at(3, 3, 1));
        assertThat(scene.target()).isEqualTo(new Point(3, 1.5, 0));
    }

    @Test
    void trackingFollowsOneRowAndShowsItsNearestNeighbours() {
        VectorEnv env = BallEnv.rows(9);
        Viewfinder view = Viewfinder.of(env)
                .spacing(10)
                .camera(Map.of("cam_tracking", true, "cam_tracking_env_idx", 8, "cam_distance", 2));
        assertThat(view.scene().solids())
                .extracting(Solid::pose)
                .containsExactly(Pose.at(20, 20, 0), Pose.at(10, 20, 0), Pose.at(20, 10, 0));

        BallEnv.roll(env);
        assertThat(view.scene().target()).isEqualTo(new Point(21, 20, 0));
        assertThatThrownBy(view.rows(4)::scene).hasMessageContaining("cam_tracking_env_idx = 8");
    }

    @Test
    void paintedRowsAreTiledAndScaled() {
        class Painted extends InvisibleEnv implements Paintable {
            private int row;

            @Override
            public void reset(Episode episode) {
                row = episode.row();
            }

            @Override
            public Frame paint(int width, int height) {
                return new Frame(1, 1, new byte[] {0, 0, (byte) (row + 1)});
            }
        }
        VectorEnv env = VectorEnv.of(Painted::new, new Shard(3, new EnvOptions(1)));
        Frame frame = Viewfinder.of(env).size(8, 8).render("rgb_array");

        assertThat(List.of(frame.pixel(3, 3), frame.pixel(4, 0), frame.pixel(0, 4), frame.pixel(7, 7)))
                .containsExactly(1, 2, 3, 0);
        assertThatThrownBy(() -> Viewfinder.of(env).overlays(() -> null))
                .isInstanceOf(UnsupportedOperationException.class);
    }

    @Test
    void badRequestsAreRefused() {
        Viewfinder view = Viewfinder.of(BallEnv.rows(2));
        assertThatThrownBy(() -> view.render("human")).hasMessageContaining("rgb_array");
        assertThatThrownBy(() -> view.size(0, 9000)).hasMessageContainingAll("width = 0", "height = 9000");
        assertThatThrownBy(view.overlays(() -> List.of(List.of()))::scene).hasMessageContaining("each of the 2 rows");
        assertThatThrownBy(() -> view.camera(Map.of("cam_distanse", 1, "zoom", 2)))
                .hasMessageContainingAll("Did you mean cam_distance?", "no key zoom");
        assertThatThrownBy(() -> view.camera(Map.of(
                        "cam_distance", 0,
                        "cam_elevation", 91,
                        "cam_fov", 180,
                        "cam_lookat", "[1, 2]",
                        "cam_tracking_extra_envs", -1)))
                .hasMessageContaining("5 problems");
    }

    @Test
    void badOverlaysAreRefused() {
        Pose pose = Pose.at(0, 0, 0);
        Color color = Overlay.DEFAULT_COLOR;
        assertThatThrownBy(() -> Overlay.sphere(Point.ORIGIN, 0)).hasMessageContaining("above 0");
        assertThatThrownBy(() -> Overlay.frame(new Pose(0, 0, 0, 1.01, 0, 0, 0), 1))
                .hasMessageContaining("quaternion");
        assertThatThrownBy(() -> Overlay.arrow(pose, 1).colored(new Color(2, 0, 0)))
                .hasMessageContaining("colour");
        assertThatThrownBy(() -> new Overlay(Overlay.Kind.BOX, pose, List.of(1.0), color, null, "words"))
                .hasMessageContainingAll("three half-extents", "no other kind");
        assertThatThrownBy(() -> new Overlay(Overlay.Kind.GHOST_GEOM, pose, List.of(), color, null, null))
                .hasMessageContaining("needs a mesh");
    }
}
