package dev.canter.env.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;
import java.util.Map;
import org.junit.jupiter.api.Test;

class InlineSettingsTest {
    record Size(@Setting("1") int width, @Setting("2") int height) {
        Size {
            Problems.check(width > 0, "width", width, "above 0");
        }
    }

    record Box(
            @Setting("red") String color,
            @Setting(Setting.INLINE) Size size) {}

    @Test
    void theKeysOfAnInlineRecordStandBesideTheOthers() {
        Box box = Binder.bind(Box.class, "box", Map.of("box.width", 5));

        assertThat(box).isEqualTo(new Box("red", new Size(5, 2)));
        assertThat(Binder.values("box", box)).isEqualTo(Map.of("box.color", "red", "box.width", 5, "box.height", 2));
        assertThat(Binder.keys(Box.class, "box"))
                .map(Key::name)
                .containsExactly("box.color", "box.width", "box.height");
    }

    @Test
    void aRefusalNamesTheFullKey() {
        assertThatThrownBy(() -> Binder.bind(Box.class, "box", Map.of("box.width", 0)))
                .hasMessage("box.width = 0, but it must be above 0");
    }
}
