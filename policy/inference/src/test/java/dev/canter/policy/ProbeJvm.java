package dev.canter.policy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** Runs a test's main class in a JVM with other options, and reads the properties that it prints. */
public final class ProbeJvm {
    public static final String VECTORS = "--add-modules=jdk.incubator.vector";

    private ProbeJvm() {}

    public static Properties run(String options, Class<?> probe, String... arguments) throws Exception {
        return run(Map.of(), options, probe, arguments);
    }

    /** The same, with these environment variables changed. */
    public static Properties run(Map<String, String> variables, String options, Class<?> probe, String... arguments)
            throws Exception {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(options.split(" ")));
        command.addAll(List.of("-XX:+UseSerialGC", "-cp", System.getProperty("java.class.path")));
        command.add(probe.getName());
        command.addAll(List.of(arguments));
        var builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().putAll(variables);
        Process process = builder.start();
        try {
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            assertThat(process.waitFor()).as(output).isZero();
            Properties found = new Properties();
            found.load(new StringReader(output));
            return found;
        } finally {
            process.destroyForcibly();
        }
    }
}
