package dev.canter.trainer.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.trainer.run.ResumedConfig;
import java.util.List;
import org.junit.jupiter.api.Test;

class ResumedConfigTest {
    private static final Settings PRESET =
            Settings.empty().withPreset("paddock", "env.id: paddock\nrl.ppo.lr: 0.1\ntotal_num_steps: 5e4");
    private static final Settings START = PRESET.withOverrides(List.of("rl.ppo.lr=0.2", "seed=3"));
    private static final Config SAVED = ExampleSchema.resolve(START);

    private static ResumedConfig resume(Settings given, String... overrides) {
        return ResumedConfig.resolve(
                SAVED.toYaml(), START.presetNames(), given.withOverrides(List.of(overrides)), ExampleSchema.INSTANCE);
    }

    @Test
    void theSameCommandItsPresetOrNothingChangesNothing() {
        for (Settings given : List.of(START, PRESET, Settings.empty())) {
            assertThat(resume(given)).isEqualTo(new ResumedConfig(SAVED, List.of()));
        }
        assertThat(resume(PRESET, "rl.ppo.lr=2e-1", "seed=3.0").changes()).isEmpty();
    }

    @Test
    void harmlessChangesApplyAndAreListed() {
        var resumed = resume(PRESET, "rl.ppo.lr=0.3", "total_num_steps=1e5", "env.gravity=1.6");

        assertThat(resumed.config().ppo().lr()).isEqualTo(0.3);
        assertThat(resumed.config().run().totalNumSteps()).isEqualTo(100_000);
        assertThat(resumed.changes())
                .map(Object::toString)
                .containsExactly(
                        "total_num_steps: 50000 -> 100000", "rl.ppo.lr: 0.2 -> 0.3", "env.gravity: 9.8 -> 1.6");
    }

    @Test
    void aRunCanBeExtendedInTheOtherUnit() {
        assertThat(resume(PRESET, "num_updates=900").changes())
                .map(Object::toString)
                .containsExactly("total_num_steps: 50000 -> -1", "num_updates: -1 -> 900");
    }

    @Test
    void aFileOrAnotherPresetIsAnExplicitChange() {
        String yaml = "rl.ppo.lr: 0.1";
        for (Settings given :
                List.of(PRESET.withYaml("run.yaml", yaml), Settings.empty().withPreset("slow", yaml))) {
            assertThat(resume(given).changes()).map(Object::toString).containsExactly("rl.ppo.lr: 0.2 -> 0.1");
        }
    }

    @Test
    void changesThatDoNotFitTheStateAreRefusedTogether() {
        assertThatThrownBy(() -> resume(PRESET, "num_environments=8", "policy.hidden=[32]", "env.fences=3", "sed=1"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(
                        "4 problems",
                        "num_environments: 16 -> 8 does not fit the saved state: keep 16 to resume, or start a new run",
                        "policy.hidden: [64, 64] -> [32]",
                        "env.fences: 2 -> 3",
                        "Did you mean seed");
    }

    @Test
    void anotherEnvironmentIsOneProblem() {
        assertThatThrownBy(() -> resume(PRESET, "env.id=meadow")).hasMessageStartingWith("env.id: paddock -> meadow");
    }

    @Test
    void howToStartIsNotTakenOverFromTheSavedRun() {
        String saved = ExampleSchema.resolve("load_resume_state_config=false").toYaml();
        Settings given = Settings.empty().withOverrides(List.of("require_resume=true"));

        var resumed = ResumedConfig.resolve(saved, List.of(), given, ExampleSchema.INSTANCE);

        assertThat(resumed.config().run().loadResumeStateConfig()).isTrue();
        assertThat(resumed.config().run().requireResume()).isTrue();
        assertThat(resumed.changes()).isEmpty();
    }
}
