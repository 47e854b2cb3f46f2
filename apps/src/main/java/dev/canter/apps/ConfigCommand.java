package dev.canter.apps;

import dev.canter.trainer.Training;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "config",
        description = "Checks settings and prints all of them, as YAML that `train` takes.",
        footer = {"", "Example: canter config pendulum seed=2 > mine.yaml"})
final class ConfigCommand extends ClasspathCommand {
    @Mixin
    private SettingsArguments settings = new SettingsArguments();

    @Override
    int run() {
        StandardOutput.results()
                .print(Training.of(settings.read()).build().config().toYaml());
        return Main.DONE;
    }
}
