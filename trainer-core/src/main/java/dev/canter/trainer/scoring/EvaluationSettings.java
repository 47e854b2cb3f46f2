package dev.canter.trainer.scoring;

import dev.canter.common.internal.Problems;
import dev.canter.env.settings.SecretSettings;
import dev.canter.env.space.EnvSpec;
import dev.canter.policy.Policy;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.spec.PolicyFactory;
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

/** Lays an evaluation's own settings over those in a checkpoint, and checks that they suit its policy. */
final class EvaluationSettings {
    private static final Set<String> RUN_KEYS = Set.of("seed", "threads", "num_environments", SecretSettings.MARKS);

    private EvaluationSettings() {}

    static Config resolve(Checkpoint checkpoint, Settings given, EnvCatalog environments) {
        Settings saved = Settings.empty()
                .withYaml(
                        "the settings in " + checkpoint.source(),
                        CheckpointHeader.of(checkpoint).settings());
        Predicate<String> hidden =
                key -> SecretSettings.isHidden(saved.text(key).orElse(""));
        Problems problems = new Problems();
        for (String key : given.keys()) {
            if (!applies(key) && saved.keys().contains(key) && !hidden.test(key)) {
                problems.add(key + " has no effect on an evaluation; it takes eval.*, env.*, seed, threads and"
                        + " num_environments");
            }
        }
        problems.throwIfAny();
        boolean sameEnvironment = hidden.test("env.id")
                || given.text("env.id").or(() -> saved.text("env.id")).equals(saved.text("env.id"));
        Settings base = saved.only(key -> applies(key) || key.startsWith("policy.") || key.equals("tensorboard_dir"))
                // A checkpoint may be evaluated on another machine, or beside the run that occupies those CPUs.
                .only(key -> !key.equals("env.cpu_ids"))
                // That accepted one change in one command, and no later change.
                .only(key -> !key.equals(EnvConfig.ACCEPT_CHANGED_MODEL))
                .only(key -> sameEnvironment || !key.startsWith("env."))
                // Only the secrets that an evaluation uses must be given again.
                .only(key -> applies(key) || !hidden.test(key))
                .only(key -> !key.equals(SecretSettings.MARKS));
        List<String> marks = saved.secretKeys().stream()
                .filter(mark -> mark.matches("env(\\..*)?") ? sameEnvironment : applies(mark))
                .toList();
        Settings all = base.with("the saved settings", Map.of(SecretSettings.MARKS, marks))
                .and(given.only(key -> applies(key) || !hidden.test(key)));
        Config resolved = Config.resolve(all, new Schema() {
            @Override
            public Class<? extends Record> envParameters(String envId) {
                return environments.find(envId).parameterType();
            }

            // No trainer need be installed.
            @Override
            public Map<String, Map<String, Class<? extends Record>>> trainerSections() {
                return Map.of("ppo", Map.of());
            }

            @Override
            public void check(Config config) {}
        });
        if (sameEnvironment) {
            var model = new ModelDigest(
                    EnvSource.here(resolved, environments.find(resolved.env().id())));
            var _ = model.check(checkpoint, resolved.env());
        }
        return CpuPlacement.onCpus(resolved, resolved.env().cpuIds());
    }

    /** The environments of training, with the evaluation's seed and with whole episodes. */
    static EnvSource<?> environment(Config config, EnvSource<?> training) {
        long seed =
                config.eval().seed() == -1 ? config.run().seed() : config.eval().seed();
        return training.with(training.options().forEvaluation(seed));
    }

    static boolean applies(String key) {
        return RUN_KEYS.contains(key) || key.startsWith("env.") || key.startsWith("eval.");
    }

    static void requireFit(Checkpoint checkpoint, Policy policy, Config config, EnvSpec offered) {
        EnvSpec trained = policy.spec().environment();
        if (trained.observations().equals(offered.observations())
                && trained.actions().equals(offered.actions())) {
            return;
        }
        new Problems()
                .add(checkpoint.source() + " was trained on observations " + trained.observations() + " and actions "
                        + trained.actions()
                        + ", but " + config.env().id() + " has " + offered.observations() + " and " + offered.actions()
                        + "; evaluate it in an environment with the same spaces")
                .collect(() -> PolicyFactory.registry().find(config.policy().name()).stream()
                        .flatMap(factory -> factory.describe(config.policy(), offered).parameters().stream())
                        .forEach(needed ->
                                checkpoint.tensor(Policy.PREFIX + needed.name(), Tensor.Type.F32, needed.shape())))
                .throwIfAny();
    }
}
