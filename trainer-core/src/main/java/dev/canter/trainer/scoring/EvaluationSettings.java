package dev.canter.trainer.scoring;

import dev.canter.common.validation.Problems;
import dev.canter.env.settings.SecretSettings;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.config.EnvConfig;
import dev.canter.trainer.config.Schema;
import dev.canter.trainer.config.Settings;
import dev.canter.trainer.folder.CheckpointHeader;
import dev.canter.trainer.support.CpuPlacement;
import dev.canter.trainer.workers.EnvCatalog;
import dev.canter.trainer.workers.EnvSource;
import dev.canter.trainer.workers.ModelDigest;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Resolves the settings of an evaluation: those that the caller gives, over those that the checkpoint stores. */
final class EvaluationSettings {
    private static final Set<String> RUN_KEYS =
            Set.of("seed", "threads", "num_environments", "device", "device_precision", SecretSettings.MARKS);

    /**
     * Stored keys that are not taken over. A checkpoint may be evaluated on another machine, or beside the run that
     * occupies those CPUs and that GPU. Accepting a changed model held for one command. The secret marks are filtered
     * separately.
     */
    private static final Set<String> NOT_INHERITED =
            Set.of("env.cpu_ids", "device", "device_precision", EnvConfig.ACCEPT_CHANGED_MODEL, SecretSettings.MARKS);

    /** Knows only the environments, so that an evaluation works without any trainer installed. */
    private record EvaluationSchema(EnvCatalog environments) implements Schema {
        @Override
        public Class<? extends Record> envParameters(String envId) {
            return environments.find(envId).parameterType();
        }

        @Override
        public Map<String, Map<String, Class<? extends Record>>> trainerSections() {
            return Map.of("ppo", Map.of()); // the default of trainer_name
        }

        @Override
        public void check(Config config) {}
    }

    private EvaluationSettings() {}

    /** Whether the setting with this key has any effect on an evaluation. */
    static boolean applies(String key) {
        return RUN_KEYS.contains(key) || key.startsWith("env.") || key.startsWith("eval.");
    }

    /** Also refuses a key that has no effect, and a model that differs from the one of training. */
    static Config resolve(Checkpoint checkpoint, Settings given, EnvCatalog environments) {
        String savedYaml = CheckpointHeader.of(checkpoint).settings();
        Settings saved = Settings.empty().withYaml("the settings in " + checkpoint.source(), savedYaml);
        Predicate<String> isSecret =
                key -> SecretSettings.isHidden(saved.text(key).orElse(""));
        // A secret that only training uses need not be given again, and is ignored if it is.
        Predicate<String> isUnusedSecret = key -> !applies(key) && isSecret.test(key);

        Settings overrides = given.only(isUnusedSecret.negate());
        Problems problems = new Problems();
        for (String key : overrides.keys()) {
            if (!applies(key) && saved.keys().contains(key)) {
                problems.add(key + " has no effect on an evaluation; it takes eval.*, env.*, seed, threads, device and"
                        + " num_environments");
            }
        }
        problems.throwIfAny();

        boolean sameEnvironment = isSecret.test("env.id")
                || given.text("env.id").or(() -> saved.text("env.id")).equals(saved.text("env.id"));
        List<String> marks = saved.secretKeys().stream()
                .filter(mark -> mark.matches("env(\\..*)?") ? sameEnvironment : applies(mark))
                .toList();
        Settings inherited = saved.only(
                        key -> applies(key) || key.startsWith("policy.") || key.equals("tensorboard_dir"))
                .only(key -> !NOT_INHERITED.contains(key) && !isUnusedSecret.test(key))
                .only(key -> sameEnvironment || !key.startsWith("env."))
                .with("the saved settings", Map.of(SecretSettings.MARKS, marks));
        Config config = Config.resolve(inherited.and(overrides), new EvaluationSchema(environments));
        if (sameEnvironment) {
            EnvSource<?> source = EnvSource.inThisProcess(
                    config, environments.find(config.env().id()));
            var _ = new ModelDigest(source).check(checkpoint, config.env());
        }
        return CpuPlacement.onCpus(config, config.env().cpuIds());
    }
}
