package dev.canter.starter;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Passes on arguments that this JVM could not decode. In the C locale, or one that is not installed, Java loses every
 * byte that is not ASCII, so such arguments are read again from the process's command line.
 */
final class RawArguments {
    private static final Path COMMAND_LINE = Path.of("/proc/self/cmdline");
    private static final char UNDECODED = '\uFFFD';

    private RawArguments() {}

    /** The command that runs {@code program} with this JVM's {@code arguments}. */
    static List<String> appendTo(List<String> program, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>(program);
        if (String.join("", arguments).indexOf(UNDECODED) < 0 || !areAtEndOfCommandLine(arguments)) {
            command.addAll(arguments);
            return command;
        }
        // Java would lose the bytes again as it starts the process, so Bash reads them.
        String script = "words=(); while IFS= read -r -d '' word; do words+=(\"$word\"); done </proc/$PPID/cmdline;"
                + " exec \"$@\" \"${words[@]: -" + arguments.size() + "}\"";
        command.addAll(0, List.of("bash", "-c", script, "canter"));
        return command;
    }

    /** False on a system other than Linux, and for arguments from an {@code @file}. */
    private static boolean areAtEndOfCommandLine(List<String> arguments) throws IOException {
        if (!Files.exists(COMMAND_LINE)) return false;
        Charset encoding = Charset.forName(System.getProperty("native.encoding"));
        return new String(Files.readAllBytes(COMMAND_LINE), encoding)
                .endsWith("\0" + String.join("\0", arguments) + "\0");
    }
}
