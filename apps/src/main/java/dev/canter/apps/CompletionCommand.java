package dev.canter.apps;

import java.util.Iterator;
import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        description = "Prints a script that completes commands, options and presets in Bash and Zsh.",
        footer = {"", "Example: source <(canter completion)"})
final class CompletionCommand implements Callable<Integer> {
    @Override
    public Integer call() {
        StandardOutput.results().print(AutoComplete.bash("canter", Main.commandLine()));
        return Main.DONE;
    }

    /** What may stand for a preset. */
    static final class Presets implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Bundled.PRESETS.names().iterator();
        }
    }

    /** What may stand for a workload. */
    static final class Workloads implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Bundled.WORKLOADS.names().iterator();
        }
    }
}
