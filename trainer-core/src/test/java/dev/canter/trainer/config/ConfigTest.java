package dev.canter.trainer.config;

import static dev.canter.trainer.config.ExampleSchema.paddock;
import static dev.canter.trainer.config.ExampleSchema.resolve;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.env.settings.Binder;
import dev.canter.policy.config.PpoConfig;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigTest {
    @Test
    void onlyTheEnvironmentMustBeNamed() {
        Config config = resolve();

        assertThat(config.ppo()).isEqualTo(Binder.defaults(PpoConfig.class));
        assertThat(config.run().totalNumSteps()).isEqualTo(1_000_000);
        assertThat(config.run().threadCount()).isEqualTo(Runtime.getRuntime().availableProcessors());
        assertThatThrownBy(() -> resolve(Settings.empty())).hasMessageStartingWith("env.id is required");
    }

    @Test
    void laterLayersWin() {
        Settings settings = paddock()
                .withPreset("first", "seed: 2\nthreads: 2\nlog_interval: 2")
                .withYaml("second", "threads: 3\nlog_interval: 3")
                .and(Settings.empty().with("third", Map.of("log_interval", 4)));

        RunConfig run = resolve(settings).run();

        assertThat(List.of((int) run.seed(), run.threadCount(), run.logInterval()))
                .containsExactly(2, 3, 4);
        assertThat(settings.text("threads")).contains("3");
        assertThat(settings.text("rl.ppo.lr")).isEmpty();
        assertThat(settings.presetNames()).containsExactly("first");
    }

    @Test
    void anOverrideKeepsItsTextAndNeedsAnEqualsSign() {
        assertThat(resolve("env.label=a=b: #c ${d}").values()).containsEntry("env.label", "a=b: #c ${d}");
        assertThatThrownBy(() -> resolve("seed", "=2")).hasMessageContainingAll("2 problems", "key=value");
    }

    @Test
    void theEnvironmentAndTheTrainerBringTheirOwnSettings() {
        Config config = resolve("trainer_name=ver", "rl.ver.variable_experience=no", "env.gravity=1.6");

        assertThat(config.section(ExampleSchema.Ver.class).variableExperience()).isFalse();
        assertThat(config.section(ExampleSchema.Paddock.class).gravity()).isEqualTo(1.6);
        assertThatThrownBy(() -> resolve().section(ExampleSchema.Ver.class)).hasMessageContaining("trainer ppo");
    }

    @ParameterizedTest
    @CsvSource({
        "lr, rl.ppo.lr",
        "rl.ppo.learning_rate, rl.ppo.lr",
        "habitat_baselines.rl.ppo.lr, rl.ppo.lr",
        "habitat_baselines.seed, seed",
        "rl.ppo.gama, rl.ppo.gamma",
        "ppo.gama, rl.ppo.gamma",
        "numEnvironments, num_environments",
        "env.gravty, env.gravity",
        "gravity, env.gravity",
        "env, env.id",
        "eval_episodes, eval.episodes",
        "rl.seeds, seed or eval.seed",
        "rl.ppo.hidden_size, policy.hidden"
    })
    void anUnknownKeyGetsASuggestion(String typed, String meant) {
        assertThatThrownBy(() -> resolve(typed + "=1"))
                .isInstanceOf(BadInputException.class)
                .hasMessage(typed + " (from the command line) is not a setting. Did you mean " + meant + "?");
    }

    @Test
    void aKeyLikeNoOtherListsItsSection() {
        assertThatThrownBy(() -> resolve("eval.zzz=1")).hasMessageContaining("eval.interval, eval.episodes");
        assertThatThrownBy(() -> resolve("rl.agent=1")).hasMessageEndingWith("Known there: rl.agent.type");
    }

    @Test
    void aKeyOfAnotherTrainerSaysWhose() {
        assertThatThrownBy(() -> resolve("rl.ver.variable_experience=true"))
                .hasMessageContaining("applies only to trainer_name = ver");
    }

    @Test
    void anUnknownTrainerOrEnvironmentIsTheOnlyComplaintAboutItsKeys() {
        assertThatThrownBy(() -> resolve("trainer_name=vet", "rl.ver.variable_experience=true"))
                .hasMessageStartingWith("trainer_name = vet")
                .hasMessageContaining("Did you mean ver? Known: ddppo, ppo, ver");
        assertThatThrownBy(() -> resolve("env.id=padock", "env.gravity=1")).hasMessageStartingWith("env.id = padock");
    }

    @Test
    void aParameterMayNotHideACommonKey() {
        assertThatThrownBy(() -> resolve("env.id=clash"))
                .hasMessageContaining("declares env.workers, which is already");
    }

    @Test
    void allProblemsComeTogetherWithTheirOrigins() {
        Settings settings = paddock()
                .withYaml("run.yaml", "seed: -1\nrl.ppo: {lr: fast, gamma: 2, num_steps: 4}\nsed: 1")
                .withOverrides(List.of("num_environments=1", "env.workers=2", "env.gravity=up"));

        assertThatThrownBy(() -> resolve(settings))
                .hasMessageContainingAll(
                        "7 problems",
                        "sed (from run.yaml, line 3)",
                        "seed = -1, but it must be at least 0 (from run.yaml, line 1)",
                        "rl.ppo.lr = fast",
                        "rl.ppo.gamma = 2.0",
                        "env.gravity = up",
                        "env.workers to at most 1",
                        "rl.ppo.num_mini_batch to at most 4, or rl.ppo.num_steps to at least 8");
        assertThatThrownBy(() -> resolve("writer_type=x", "sed=1")).hasMessageContainingAll("writer_type = x", "sed");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7})
    void theDefaultsSuitAnyNumberOfEnvironments(int count) {
        assertThat(resolve("num_environments=" + count).run().numEnvironments()).isEqualTo(count);
    }

    @Test
    void theSizeThatARefusalOffersWorks() {
        assertThatThrownBy(() -> resolve("num_environments=2e9"))
                .hasMessageContaining("num_environments to at most 16519104");
        assertThat(resolve("num_environments=16519104").run().numEnvironments()).isEqualTo(16_519_104);
        assertThatThrownBy(() -> resolve("num_environments=16519105")).hasMessageContaining("num_steps to at most 127");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "threads=0",
                "threads=1025",
                "num_environments=0",
                "total_num_steps=0",
                "num_updates=-2",
                "num_updates=9e18",
                "checkpoint_interval=0",
                "keep_checkpoints=-2",
                "log_interval=0",
                "checkpoint_folder=",
                "log_file=a\0b",
                "env.id=",
                "env.workers=0",
                "env.isolation=container",
                "env.max_restarts=-1",
                "env.step_timeout=0",
                "env.worker_heap_mb=1",
                "env.worker_java_options=[Xmx1g]",
                "env.on_error=ignore",
                "env.max_episode_steps=-2",
                "eval.interval=-1",
                "eval.episodes=0",
                "eval.seed=-2",
                "eval.best_metric=",
                "rl.preemption.save_resume_state_interval=0"
            })
    void aValueOutOfRangeIsRefusedByKey(String override) {
        assertThatThrownBy(() -> resolve(override))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(override.split("=")[0] + " = ")
                .hasMessageContaining("but it must be");
    }

    @Test
    void ofTwoExclusiveKeysTheLaterWins() {
        Settings preset = paddock().withPreset("long", "num_updates: 7\ncheckpoint_interval: 2");

        assertThat(resolve(preset).values())
                .containsEntry("total_num_steps", -1L)
                .containsEntry("num_checkpoints", -1);
        assertThat(resolve(preset.withOverrides(List.of("total_num_steps=1e10")))
                        .values())
                .containsEntry("total_num_steps", 10_000_000_000L)
                .containsEntry("num_updates", -1L)
                .containsEntry("checkpoint_interval", 2);
        assertThat(resolve("num_updates=5", "total_num_steps=-1.0").run().numUpdates())
                .isEqualTo(5);
        assertThat(resolve("num_updates=-1").run().totalNumSteps()).isEqualTo(1_000_000);
    }

    @Test
    void anUnreadableExclusiveKeyIsOneProblem() {
        Settings settings =
                paddock().withPreset("short", "num_updates: 7").withOverrides(List.of("total_num_steps=1M"));

        assertThatThrownBy(() -> resolve(settings)).hasMessageStartingWith("total_num_steps = 1M");
    }

    @Test
    void exclusiveKeysMayBeNeitherBothSetInOnePlaceNorBothUnset() {
        assertThatThrownBy(() -> resolve("num_updates=5", "total_num_steps=100"))
                .hasMessageContainingAll("num_updates = 5 and total_num_steps = 100 are both set", "command line");
        assertThatThrownBy(() -> resolve("num_checkpoints=-1")).hasMessageContaining("both -1");
    }
}
