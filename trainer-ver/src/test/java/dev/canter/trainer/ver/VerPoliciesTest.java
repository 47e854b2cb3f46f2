package dev.canter.trainer.ver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.canter.env.Action;
import dev.canter.env.Env;
import dev.canter.env.Episode;
import dev.canter.env.Observation;
import dev.canter.env.Step;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import dev.canter.trainer.Training;
import dev.canter.trainer.TrainingResult;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class VerPoliciesTest {
    @TempDir
    Path folder;

    /** An image, a vector and a mask in, both kinds of action out. Row 0 is slow, so the others' sequences are long. */
    private static final class Everything extends NumberedEnv {
        private final byte[] image = new byte[36 * 36];

        @Override
        public EnvSpec spec() {
            return EnvSpec.of(
                            ObservationSpace.of(Group.bytes("image", 36, 36, 1), Group.floats("age", 1)),
                            ActionSpace.continuous(1, -1, 1).and(ActionSpace.discrete(3)))
                    .withActionMask()
                    .withTimeLimit(13);
        }

        @Override
        public void step(Action action, Step step) {
            if (action.discrete() == age % 3) throw new IllegalStateException("an illegal option was taken");
            if (row == 0) LockSupport.parkNanos(3_000_000);
            step.reward(action.continuous());
            step.random().nextBytes(image);
            age++;
        }

        @Override
        public void observe(Observation out) {
            out.put("image", image);
            out.put("age", (float) age);
            out.mask(age % 3 != 0, age % 3 != 1, age % 3 != 2);
        }
    }

    /** Pays for naming the cue that only the first of an episode's two observations shows. */
    private static final class Recall implements Env {
        private int cue;
        private boolean hidden;

        @Override
        public EnvSpec spec() {
            return EnvSpec.of(ObservationSpace.vector(1), ActionSpace.discrete(2));
        }

        @Override
        public void reset(Episode episode) {
            cue = episode.random().nextInt(2);
            hidden = false;
        }

        @Override
        public void step(Action action, Step step) {
            if (hidden) {
                step.reward(action.discrete() == cue ? 1 : 0);
                step.terminate();
            }
            hidden = true;
        }

        @Override
        public void observe(Observation out) {
            out.put(hidden ? 0f : 2f * cue - 1);
        }
    }

    @ParameterizedTest(name = "{0}, trained: {1}, memory: {2}, overlap: {3}")
    @CsvSource({
        "simple_cnn, true, none, false",
        "simple_cnn, false, gru, false",
        "simple_cnn, false, none, true",
        "flatten, true, lstm, true"
    })
    void withFrozenWeightsLearningSeesWhatActingSaw(String encoder, boolean trained, String memory, boolean overlap) {
        Training.Builder training = VerRuns.tiny(Everything::new, folder)
                .updates(3)
                .learningRate(0)
                .set("policy.normalize_observations", false)
                .set("policy.encoder", encoder)
                .set("policy.encoder_size", 8)
                .set("policy.train_encoder", trained)
                .set("policy.memory", memory)
                .set(VerRuns.OVERLAP, overlap);

        assertThat(VerRuns.reports(training)).hasSize(3).allSatisfy(report -> {
            assertThat(report.learnerMetrics().get("prob_ratio_min")).isCloseTo(1, within(1e-4));
            assertThat(report.learnerMetrics().get("prob_ratio_max")).isCloseTo(1, within(1e-4));
            assertThat(report.learnerMetrics().get("grad_norm")).isPositive();
        });
    }

    @ParameterizedTest(name = "overlap: {0}")
    @ValueSource(booleans = {false, true})
    void learnsATaskThatNeedsMemory(boolean overlap) {
        TrainingResult result = VerRuns.tiny(Recall::new, folder)
                .set("policy.memory", "gru")
                .set("policy.memory_size", 16)
                .set("rl.ppo.reward_window_size", 5)
                .set(VerRuns.OVERLAP, overlap)
                .rolloutSteps(32)
                .epochs(2)
                .learningRate(1e-2)
                .updates(300)
                .stopWhen(report -> report.reward().orElse(0) > 0.95)
                .run();

        assertThat(result.evaluate(50).reward()).isEqualTo(1);
    }
}
