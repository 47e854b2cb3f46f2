package dev.canter.trainer;

import dev.canter.env.EnvFactory;
import dev.canter.trainer.config.Settings;
import dev.canter.trainer.ranks.RankLauncher;
import dev.canter.trainer.workers.EnvCatalog;
import java.io.Console;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a {@link Training.Builder} was given. */
record TrainingOptions(
        Settings settings,
        @Nullable EnvFactory<?> environment,
        @Nullable Path runFolder,
        @Nullable PrintStream console,
        boolean handlesSignals,
        Supplier<RankLauncher> launcher,
        List<TrainingListener> listeners,
        Predicate<UpdateReport> stopRule) {
    TrainingOptions {
        listeners = List.copyOf(listeners);
    }

    EnvCatalog catalog() {
        return new EnvCatalog(environment);
    }

    /** Prints a line while the run's reports are not open. */
    void print(String line) {
        if (console != null) console.println(line);
    }

    /**
     * Whether the console can redraw a line. {@link Console} knows only of standard input and output, and standard
     * error may go to a file while they do not.
     */
    boolean consoleIsTerminal() {
        if (console == null || "dumb".equals(System.getenv("TERM"))) return false;
        if (!console.equals(System.err)) return console.equals(System.out) && hasTerminal();
        try {
            return Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString().matches("/dev/(pts/|tty).*");
        } catch (IOException notLinux) {
            return hasTerminal();
        }
    }

    private static boolean hasTerminal() {
        return Optional.ofNullable(System.console()).filter(Console::isTerminal).isPresent();
    }
}
