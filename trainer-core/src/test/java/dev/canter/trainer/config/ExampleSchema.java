package dev.canter.trainer.config;

import dev.canter.common.BadInputException;
import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;
import java.util.List;
import java.util.Map;

/** Two environments and three trainers, with settings of their own. */
final class ExampleSchema implements Schema {
    static final Schema INSTANCE = new ExampleSchema();

    record Paddock(
            @Setting(value = "2", fixed = true) int fences,
            @Setting("9.8") double gravity,
            @Setting("") String label,
            @Setting("[]") List<String> tags) {}

    record Meadow() {}

    record Clash(@Setting("1") int workers) {}

    record Ver(@Setting("true") boolean variableExperience) {}

    static Settings paddock() {
        return Settings.empty().withOverrides(List.of("env.id=paddock"));
    }

    static Config resolve(Settings settings) {
        return Config.resolve(settings, INSTANCE);
    }

    static Config resolve(String... overrides) {
        return resolve(paddock().withOverrides(List.of(overrides)));
    }

    @Override
    public Class<? extends Record> envParameters(String envId) {
        return switch (envId) {
            case "paddock" -> Paddock.class;
            case "meadow" -> Meadow.class;
            case "school" -> NamedSettingsTest.School.class;
            case "market" -> SecretSettingsTest.Market.class;
            case "clash" -> Clash.class;
            default -> throw new BadInputException("env.id = " + envId + ", but there is no such environment");
        };
    }

    @Override
    public Map<String, Map<String, Class<? extends Record>>> trainerSections() {
        return Map.of("ppo", Map.of(), "ddppo", Map.of(), "ver", Map.of("rl.ver", Ver.class));
    }

    @Override
    public void check(Config config) {
        new Problems()
                .require(
                        config.run().writerType().equals("tb"),
                        "writer_type",
                        config.run().writerType(),
                        "tb")
                .throwIfAny();
    }
}
