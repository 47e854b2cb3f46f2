package dev.canter.trainer.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.env.settings.Key;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ManualTest {
    private static final Path MANUAL = Path.of("..", "docs", "configuration.md");
    private static final String HEADER = "| Key | Type | Default | Fixed | Meaning |\n|---|---|---|---|---|\n";

    @Test
    void theTableOfKeysMatchesTheRecords() throws IOException {
        String manual = Files.readString(MANUAL).replace("\r\n", "\n");
        assertThat(manual).contains(HEADER);
        String expected = manual.substring(0, manual.indexOf(HEADER))
                + HEADER
                + ConfigSection.COMMON.stream()
                        .flatMap(section -> section.keys().stream())
                        .map(ManualTest::row)
                        .collect(Collectors.joining());
        if (Boolean.getBoolean("canter.updateManual")) {
            manual = Files.readString(Files.writeString(MANUAL, expected));
        }

        assertThat(manual)
                .as("%s, which scripts/update-manual rewrites", MANUAL)
                .isEqualTo(expected);
    }

    private static String row(Key key) {
        String given = key.defaultValue().isEmpty() ? "empty" : "`" + key.defaultValue() + "`";
        String value = key.required() ? "required" : given;
        return "| " + String.join(" | ", "`" + key.name() + "`", key.type(), value, key.fixed() ? "yes" : "", key.doc())
                + " |\n";
    }
}
