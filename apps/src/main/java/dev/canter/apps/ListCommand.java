package dev.canter.apps;

import dev.canter.common.Registry;
import dev.canter.policy.agent.AgentManagerFactory;
import dev.canter.policy.spec.PolicyFactory;
import dev.canter.reporting.worker.Reporter;
import dev.canter.trainer.run.Installation;
import dev.canter.trainer.spi.TrainerFactory;
import picocli.CommandLine.Command;

@Command(
        name = "list",
        description = "Lists the presets, workloads and everything that settings can name.",
        footer = {"", "Example: canter list"})
final class ListCommand extends ClasspathCommand {
    @Override
    int run() {
        TextTable table = new TextTable().add("Presets", "");
        BundledSettings.PRESETS.names().forEach(name -> table.add("  " + name, BundledSettings.PRESETS.summary(name)));
        table.add("Workloads for bench", "");
        BundledSettings.WORKLOADS
                .names()
                .forEach(name -> table.add("  " + name, BundledSettings.WORKLOADS.summary(name)));
        table.add("Environments (env.id)", "");
        Installation.environments().all().forEach(factory -> table.add("  " + factory.name(), factory.description()));
        table.add("Trainers (trainer_name)", names(TrainerFactory.registry()))
                .add("Policies (policy.name)", names(PolicyFactory.registry()))
                .add("Agents (rl.agent.type)", names(AgentManagerFactory.registry()))
                .add("Writers (writer_type)", String.join(", ", Reporter.writerNames()));
        StandardOutput.results().println(table);
        return Main.DONE;
    }

    private static String names(Registry<?> registry) {
        return String.join(", ", registry.names());
    }
}
