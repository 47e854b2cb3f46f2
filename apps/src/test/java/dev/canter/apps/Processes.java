package dev.canter.apps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.reporting.RunStatus;
import dev.canter.trainer.Training;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Starts the command in processes of its own, on the module path, and ends those that a test leaves. */
final class Processes implements AfterEachCallback {
    static final String MODULE_PATH = System.getProperty("canter.modulePath");

    private static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();
    private static final Path OPTIONS = CHECKOUT.resolve("scripts/jvm.options");

    /** A build that runs in the background ignores SIGINT, and so would its children. */
    private static final List<String> HEEDING_SIGINT =
            System.getProperty("os.name").equals("Linux") ? List.of("/usr/bin/env", "--default-signal=INT") : List.of();

    private final List<Process> started = new ArrayList<>();

    /** With the JVM options of the launcher. */
    Child canter(Object... arguments) throws IOException {
        return withOptions(List.of("@" + OPTIONS), arguments);
    }

    /** The same, with these environment variables changed. */
    Child withVariables(Map<String, ?> variables, Object... arguments) throws IOException {
        ProcessBuilder builder = java(List.of("@" + OPTIONS), arguments);
        variables.forEach((name, value) -> builder.environment().put(name, value.toString()));
        return start(builder);
    }

    /** The same on an X display; an empty name is none. */
    Child onDisplay(String display, Object... arguments) throws IOException {
        return withVariables(Map.of("DISPLAY", display), arguments);
    }

    Child withOptions(List<String> options, Object... arguments) throws IOException {
        return start(java(options, arguments));
    }

    private static ProcessBuilder java(List<String> options, Object... arguments) {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        String main = "dev.canter.apps/" + Main.class.getName();
        return new ProcessBuilder(Invocation.words(
                HEEDING_SIGINT, java, options, "-p", MODULE_PATH, "-m", main, Invocation.words(arguments)));
    }

    Child launcher(Path workingFolder, Object... arguments) throws IOException {
        List<String> command = Invocation.words(CHECKOUT.resolve("canter"), Invocation.words(arguments));
        return start(new ProcessBuilder(command).directory(workingFolder.toFile()));
    }

    Child start(ProcessBuilder builder) throws IOException {
        Process process = builder.redirectErrorStream(true).start();
        started.add(process);
        return new Child(process, process.inputReader(StandardCharsets.UTF_8));
    }

    @Override
    public void afterEach(ExtensionContext context) throws InterruptedException {
        for (Process process : started) process.destroyForcibly().waitFor();
    }

    /** A process, with both of its streams in {@code output}. */
    record Child(Process process, BufferedReader output) {
        RunStatus awaitUpdate(Path run, long update) throws IOException, InterruptedException {
            while (true) {
                Optional<RunStatus> status =
                        Training.status(run).filter(now -> now.pid() == process.pid() && now.updates() >= update);
                if (status.isPresent()) return status.get();
                if (!process.isAlive()) throw new AssertionError("it ended early: " + output.readAllAsString());
                Thread.sleep(2);
            }
        }

        Child signal(String name) throws IOException, InterruptedException {
            Process kill = new ProcessBuilder("sh", "-c", "kill -s " + name + " " + process.pid()).start();
            assertThat(kill.waitFor()).isZero();
            return this;
        }

        /** Waits for the end, and returns what was printed. */
        String endsWith(int status) throws IOException, InterruptedException {
            String text = output.readAllAsString();
            assertThat(process.waitFor()).as(text).isEqualTo(status);
            return text;
        }
    }
}
