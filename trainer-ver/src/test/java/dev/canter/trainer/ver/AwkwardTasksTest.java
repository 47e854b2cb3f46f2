package dev.canter.trainer.ver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.env.Action;
import dev.canter.env.Env;
import dev.canter.env.Episode;
import dev.canter.env.Observation;
import dev.canter.env.Step;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import dev.canter.trainer.Evaluation;
import dev.canter.trainer.Training;
import dev.canter.trainer.eval.EvaluationResult;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tasks with odd units, glitches and rare events, which both trainers learn with the default settings. */
@Tag("slow")
class AwkwardTasksTest {
    @TempDir
    Path folder;

    /**
     * Asks for the sign of a tiny current, and pays a little on top of an income. In training, one reading in 50 is
     * wild, and so is one reward.
     */
    private static final class Meter implements Env {
        private final AtomicLong steps;
        private boolean training;
        private float current;
        private float reading;
        private int hits;

        Meter(AtomicLong steps) {
            this.steps = steps;
        }

        @Override
        public EnvSpec spec() {
            return EnvSpec.of(ObservationSpace.vector(1), ActionSpace.discrete(2))
                    .withTimeLimit(20)
                    .withMetrics("hits");
        }

        @Override
        public void reset(Episode episode) {
            training = !episode.hasNumber();
            hits = 0;
            current = episode.random().nextFloat(-1e-9f, 1e-9f);
            reading = current;
        }

        @Override
        public void step(Action action, Step step) {
            int hit = (action.discrete() == 1) == (current > 0) ? 1 : 0;
            hits += hit;
            step.metric("hits", hits);
            step.reward(training && steps.incrementAndGet() == 1000 ? 1e9 : 1e-7 * (100 + hit));
            step.duration(1000);
            current = step.random().nextFloat(-1e-9f, 1e-9f);
            reading = training && step.random().nextInt(50) == 0 ? step.random().nextFloat(1e6f) : current;
        }

        @Override
        public void observe(Observation out) {
            out.put(reading);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ppo", "ver"})
    void tinyReadingsAndRewardsAreLearnedThroughGlitches(String trainer) {
        var steps = new AtomicLong();

        assertThat(score(() -> new Meter(steps), trainer, 80_000, false)
                        .metrics()
                        .get("hits"))
                .as("guessing hits 10 times")
                .isGreaterThan(18);
    }

    /** Pays for a dose within about 1 of one that is unknown, and differs by 4 between two patients. */
    private static final class Dose implements Env {
        private final float low;
        private final float high;
        private final float right;
        private int patient;

        Dose(float low, float high, float right) {
            this.low = low;
            this.high = high;
            this.right = right;
        }

        @Override
        public EnvSpec spec() {
            return EnvSpec.of(ObservationSpace.vector(1), ActionSpace.continuous(1, low, high));
        }

        @Override
        public void reset(Episode episode) {
            patient = episode.random().nextBoolean() ? 1 : -1;
        }

        @Override
        public void step(Action action, Step step) {
            step.reward(Math.exp(-Math.abs(action.continuous() - right - 2 * patient) / 2));
            step.terminate();
        }

        @Override
        public void observe(Observation out) {
            out.put((float) patient);
        }
    }

    @ParameterizedTest
    @CsvSource({"ppo, -100, 100, 0", "ver, -100, 100, 0", "ppo, -1000, 1000, 0", "ppo, 0, 1000, 100"})
    void aSmallPartOfWideBoundsIsFound(String trainer, float low, float high, float right) {
        assertThat(score(() -> new Dose(low, high, right), trainer, 100_000, false)
                        .reward())
                .as("one dose for both earns at most 0.57")
                .isGreaterThan(0.7);
    }

    /** Insurance costs 1, and saves 600 once in 300 times. */
    private static final class Insurance implements Env {
        @Override
        public EnvSpec spec() {
            return EnvSpec.of(ObservationSpace.vector(1), ActionSpace.discrete(2))
                    .withMetrics("insured");
        }

        @Override
        public void reset(Episode episode) {}

        @Override
        public void step(Action action, Step step) {
            double damage = step.random().nextInt(300) == 0 ? 600 : 0;
            step.reward(action.discrete() == 1 ? -1 : -damage);
            step.metric("insured", action.discrete());
            step.terminate();
        }

        @Override
        public void observe(Observation out) {
            out.put(0f);
        }
    }

    @Test
    void aRareLargeLossOutweighsASmallSureCost() {
        assertThat(score(Insurance::new, "ppo", 200_000, true).metrics().get("insured"))
                .isGreaterThan(0.65);
    }

    private EvaluationResult score(Supplier<Env> env, String trainer, long steps, boolean sample) {
        Training.of(env)
                .set("trainer_name", trainer)
                .totalSteps(steps)
                .threads(1)
                .runFolder(folder)
                .quiet()
                .run();
        return Evaluation.of(folder).in(env).episodes(200).sample(sample).run();
    }
}
