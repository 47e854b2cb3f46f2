package dev.canter.trainer.folder;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.stream.Stream;

/** The versions, system and processor that a manifest records. */
public final class PlatformInfo {
    private static final String BUILD = "/META-INF/maven/dev.canter/canter-trainer-core/pom.properties";

    private PlatformInfo() {}

    public static String canterVersion() {
        var build = new Properties();
        try (InputStream in = PlatformInfo.class.getResourceAsStream(BUILD)) {
            if (in != null) build.load(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return build.getProperty("version", "unpackaged");
    }

    public static String java() {
        return Runtime.version() + " (" + System.getProperty("java.vendor") + ")";
    }

    public static String system() {
        return System.getProperty("os.name") + " " + System.getProperty("os.version");
    }

    public static String cpu() {
        String architecture = System.getProperty("os.arch");
        try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
            return lines.filter(line -> line.startsWith("model name"))
                    .findFirst()
                    .map(line -> line.substring(line.indexOf(':') + 1).strip() + ", " + architecture)
                    .orElse(architecture);
        } catch (IOException notLinux) {
            return architecture;
        }
    }
}
