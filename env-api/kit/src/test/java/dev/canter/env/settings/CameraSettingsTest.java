package dev.canter.env.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.env.scene.Camera;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** {@link Camera} lies below {@link Binder}, so it has its own defaults and parsing, which must agree with Binder's. */
class CameraSettingsTest {
    @Test
    void theDefaultCameraHasTheDefaultsOfItsSettings() {
        assertThat(Camera.DEFAULT).isEqualTo(Binder.defaults(Camera.class));
    }

    @Test
    void withReadsEveryKeyAsTheBinderDoes() {
        Map<String, Object> values = Map.of(
                "cam_distance",
                "1_000.5",
                "cam_elevation",
                -0.1f,
                "cam_azimuth",
                " 1e2 ",
                "cam_lookat",
                List.of(1, "2.5", 3L),
                "cam_tracking",
                "Yes",
                "cam_tracking_env_idx",
                3.0,
                "cam_tracking_extra_envs",
                "1e1",
                "cam_fov",
                60);

        assertThat(values.keySet()).isEqualTo(Binder.values("", Camera.DEFAULT).keySet());
        assertThat(Camera.DEFAULT.with(values)).isEqualTo(Binder.bind(Camera.class, "", values));
        for (String point : List.of("[1, 2, 3]", "1,2,3", "['1', \"2\", 3]", "[]", "")) {
            Map<String, Object> lookat = Map.of("cam_lookat", point);
            assertThat(Camera.DEFAULT.with(lookat)).isEqualTo(Binder.bind(Camera.class, "", lookat));
        }
    }
}
