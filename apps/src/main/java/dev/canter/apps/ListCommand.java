package dev.canter.apps;

import dev.canter.policy.agent.AgentManagerFactory;
import dev.canter.policy.spec.PolicyFactory;
import dev.canter.reporting.worker.Reporter;
import dev.canter.trainer.run.Installation;
import dev.canter.trainer.spi.TrainerFactory;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "list",
        description = "Lists the presets, workloads and everything that settings can name.",
        footer = {"", "Example: canter list"})
final class ListCommand implements Callable<Integer> {
    @Mixin
    private UserClasses userClasses = new UserClasses();

    @Override
    public Integer call() {
        userClasses.install();
        Table table = new Table().add("Presets", "");
        Bundled.PRESETS.names().forEach(name -> table.add("  " + name, Bundled.PRESETS.summary(name)));
        table.add("Workloads for bench", "");
        Bundled.WORKLOADS.names().forEach(name -> table.add("  " + name, Bundled.WORKLOADS.summary(name)));
        table.add("Environments (env.id)", "");
        Installation.environments().all().forEach(factory -> table.add("  " + factory.name(), factory.description()));
        StandardOutput.results()
                .println(table.add(
                                "Trainers (trainer_name)",
                                String.join(", ", TrainerFactory.registry().names()))
                        .add(
                                "Policies (policy.name)",
                                String.join(", ", PolicyFactory.registry().names()))
                        .add(
                                "Agents (rl.agent.type)",
                                String.join(", ", AgentManagerFactory.registry().names()))
                        .add("Writers (writer_type)", String.join(", ", Reporter.writerNames())));
        return Main.DONE;
    }
}
