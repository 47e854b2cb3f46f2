package dev.canter.trainer.run;

import dev.canter.common.validation.Problems;
import dev.canter.policy.agent.AgentManagerFactory;
import dev.canter.policy.spec.PolicyFactory;
import dev.canter.reporting.worker.Reporter;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.config.Schema;
import dev.canter.trainer.spi.TrainerFactory;
import dev.canter.trainer.workers.EnvCatalog;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The settings of the installed environments and trainers. It also checks that named policies, agents and writers
 * exist.
 */
public record InstalledSchema(EnvCatalog environments) implements Schema {
    @Override
    public Class<? extends Record> envParameters(String envId) {
        return environments.find(envId).parameterType();
    }

    @Override
    public Map<String, Map<String, Class<? extends Record>>> trainerSections() {
        Map<String, Map<String, Class<? extends Record>>> sections = new TreeMap<>();
        TrainerFactory.registry().all().forEach(trainer -> sections.put(trainer.name(), trainer.sections()));
        return sections;
    }

    @Override
    public Map<String, Object> policyDefaults(String name) {
        return PolicyFactory.registry().find(name).map(PolicyFactory::defaults).orElse(Map.of());
    }

    @Override
    public void check(Config config) {
        List<String> writers = Reporter.writerNames();
        new Problems()
                .collect(() -> PolicyFactory.registry()
                        .get("policy.name", config.policy().name()))
                .collect(() -> AgentManagerFactory.registry()
                        .get("rl.agent.type", config.agent().type()))
                .require(
                        writers.contains(config.run().writerType()),
                        "writer_type",
                        config.run().writerType(),
                        "one of " + String.join(", ", writers))
                .require(
                        !config.run().writerType().equals("wb")
                                || config.secretSettings().keys().stream().noneMatch(key -> key.startsWith("wb.")),
                        "writer_type",
                        "wb",
                        "another while a wb.* key is secret, as W&B gets those; or use the WANDB_* variables for them")
                .throwIfAny();
    }
}
