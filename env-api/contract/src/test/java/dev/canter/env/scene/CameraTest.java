package dev.canter.env.scene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CameraTest {
    @Test
    void withKeepsTheKeysThatItIsNotGiven() {
        Camera camera = Camera.DEFAULT.orbit(7, -45, 10);

        assertThat(camera.with(Map.of("cam_azimuth", 20))).isEqualTo(Camera.DEFAULT.orbit(7, -45, 20));
    }

    @Test
    void withNamesEveryUnknownKeyAndEveryBadValue() {
        Map<String, Object> changes = Map.of(
                "cam_distanse",
                1,
                "cam_azimuth",
                "north",
                "cam_lookat",
                "[1, x, 3]",
                "cam_tracking",
                "maybe",
                "cam_tracking_env_idx",
                1.5,
                "cam_fov",
                200);

        assertThatThrownBy(() -> Camera.DEFAULT.with(changes))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(
                        "6 problems",
                        "no key cam_distanse. Did you mean cam_distance?",
                        "cam_azimuth = north, but it must be a number",
                        "cam_lookat = [1, x, 3], but it must be a list",
                        "cam_tracking = maybe, but it must be true or false",
                        "cam_tracking_env_idx = 1.5, but it must be a whole number",
                        "cam_fov = 200.0, but it must be above 0 and below 180");
    }
}
