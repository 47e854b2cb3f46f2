package dev.canter.transport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.common.Named;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.agrona.DirectBuffer;
import org.junit.jupiter.api.Test;

class AgronaAccessIT {
    private static final String EXPORT = "--add-exports java.base/jdk.internal.misc=";

    public static void main(String[] args) {
        System.out.print(AgronaAccess.missingOption().orElse("nothing"));
    }

    @Test
    void namesTheOptionForTheClassPath() throws Exception {
        String[] classPath = {"-cp", System.getProperty("java.class.path")};

        assertThat(missingIn(classPath)).isEqualTo(EXPORT + "ALL-UNNAMED");
        assertThat(AgronaAccess.missingOption()).as("this JVM has it").isEmpty();
    }

    @Test
    void namesTheOptionForTheModulePath() throws Exception {
        String modules =
                String.join(File.pathSeparator, home(AgronaAccess.class), home(Named.class), home(DirectBuffer.class));
        String tests = home(AgronaAccessIT.class);
        String add = "--add-modules=dev.canter.transport";
        String patch = "--patch-module=dev.canter.transport=" + tests;
        String export = "--add-exports=java.base/jdk.internal.misc=org.agrona";

        assertThat(missingIn("-p", modules, add, patch)).isEqualTo(EXPORT + "org.agrona");
        assertThat(missingIn("-p", modules, add, patch, export)).isEqualTo("nothing");
    }

    private static String home(Class<?> type) throws Exception {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI())
                .toString();
    }

    private static String missingIn(String... options) throws IOException {
        List<String> command = new ArrayList<>(List.of(options));
        command.addFirst(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add(AgronaAccessIT.class.getName());
        Process java = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        return new String(java.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }
}
