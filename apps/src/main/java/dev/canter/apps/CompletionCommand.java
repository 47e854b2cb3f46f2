package dev.canter.apps;

import java.util.Iterator;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        description = "Prints a script that completes commands, options and presets in Bash and Zsh.",
        footer = {"", "Example: source <(canter completion)"})
final class CompletionCommand implements Runnable {
    @Override
    public void run() {
        StandardOutput.results().print(AutoComplete.bash("canter", Main.commandLine()));
    }

    /** The completions of an argument that names a preset. */
    static final class Presets implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return BundledSettings.PRESETS.names().iterator();
        }
    }

    /** The completions of an argument that names a workload. */
    static final class Workloads implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return BundledSettings.WORKLOADS.names().iterator();
        }
    }
}
