package dev.canter.starter;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * What {@code java -jar canter.jar} runs. A manifest cannot ask for the Vector API, so this starts the real program as
 * a second process, and passes on its signals and exit status. It is built for Java 17, so that it runs on a system's
 * default Java; the launcher script that it calls then finds a Java 25.
 */
public final class Starter {
    private static final int NEEDED_JAVA = 25;

    private Starter() {}

    public static void main(String[] arguments) throws InterruptedException, URISyntaxException {
        try {
            Path jar = Path.of(Starter.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            var relay = new SignalRelay();
            System.exit(relay.start(command(Unpacker.unpack(jar), arguments)).waitFor());
        } catch (IOException e) {
            System.err.println("canter: cannot start: " + e.getMessage());
            System.exit(1);
        } catch (InvalidPathException e) {
            System.err.println("canter: this locale cannot spell " + e.getInput() + "; run with LC_ALL=C.UTF-8");
            System.exit(2);
        }
    }

    private static ProcessBuilder command(Path program, String[] arguments) throws IOException {
        List<String> command =
                new ArrayList<>(List.of("bash", program.resolve("bin/canter").toString()));
        for (String option : ManagementFactory.getRuntimeMXBean().getInputArguments()) command.add("-J" + option);
        // SIGKILL cannot be passed on, so the program watches for this process's end.
        command.add("-J-Dcanter.starter=" + ProcessHandle.current().pid());
        ProcessBuilder builder = new ProcessBuilder(RawArguments.appendTo(command, List.of(arguments))).inheritIO();
        if (Runtime.version().feature() == NEEDED_JAVA) {
            builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        }
        // The options in these variables are already among the input arguments that were passed on above.
        builder.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
        return builder;
    }
}
