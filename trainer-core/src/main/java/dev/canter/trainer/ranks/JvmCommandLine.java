package dev.canter.trainer.ranks;

import dev.canter.common.BadInputException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The command that started this JVM, to start further ranks with. */
final class JvmCommandLine {
    /** Debugger and JMX options are not passed to child ranks, which would fail to bind the same port. */
    private static final Pattern OPENS_PORT = Pattern.compile("-agentlib:jdwp|-Xrunjdwp|-Dcom\\.sun\\.management");

    private JvmCommandLine() {}

    static ProcessBuilder processBuilder() {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        List<String> options = ManagementFactory.getRuntimeMXBean().getInputArguments();
        arguments().stream()
                .filter(word ->
                        !(options.contains(word) && OPENS_PORT.matcher(word).lookingAt()))
                .forEach(command::add);
        return new ProcessBuilder(command);
    }

    private static List<String> arguments() {
        try {
            // ProcessHandle returns nothing for a long command line, and drops all that follows an empty argument.
            byte[] line = Files.readAllBytes(Path.of("/proc/self/cmdline"));
            String[] words = new String(line, Charset.forName(System.getProperty("native.encoding"))).split("\0", -1);
            return List.of(words).subList(1, words.length - 1);
        } catch (IOException notLinux) {
            return List.of(ProcessHandle.current()
                    .info()
                    .arguments()
                    .orElseThrow(() -> new BadInputException(
                            "this system does not tell a program its command, so it cannot start more ranks; use"
                                    + " mpirun")));
        }
    }
}
