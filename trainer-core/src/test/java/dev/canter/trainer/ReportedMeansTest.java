package dev.canter.trainer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.env.Action;
import dev.canter.env.Episode;
import dev.canter.env.Step;
import dev.canter.env.space.EnvSpec;
import dev.canter.policy.checkpoint.CheckpointFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The figures that a run shows, stops on and picks its best policy by, on tasks whose true means are known. */
class ReportedMeansTest {
    @TempDir
    private Path folder;

    /** Each step costs 1. Half the episodes take one step and the others 41, so the mean return is -21. */
    private static final class Commute extends CountingEnv {
        private boolean near;

        @Override
        public EnvSpec spec() {
            return super.spec().withTimeLimit(41);
        }

        @Override
        public void reset(Episode episode) {
            near = episode.random().nextBoolean();
        }

        @Override
        public void step(Action action, Step step) {
            step.reward(-1);
            if (near) step.terminate();
        }
    }

    private Training.Builder commute() {
        return TinyRuns.tiny(Commute::new, folder).environments(128).epochs(1).updates(24);
    }

    @ParameterizedTest(name = "staggered: {0}")
    @ValueSource(booleans = {false, true})
    void noFigureComesFromTheShortEpisodesAloneAtAStartOrAResume(boolean staggered) throws IOException {
        TinyRuns.stopAfter(11, commute().set("env.stagger_starts", staggered));
        TrainingResult result =
                commute().stopWhen(report -> report.reward().orElse(-99) > -8).run();

        assertThat(result.ending()).isEqualTo(TrainingResult.Ending.FINISHED);
        assertThat(TinyRuns.logged(folder, "reward")).isNotEmpty().allMatch(reward -> reward > -34 && reward < -8);
        assertThat(Double.valueOf(CheckpointFile.read(result.bestCheckpoint()).text("score")))
                .isBetween(-34.0, -8.0);
    }

    @Test
    void theBestIsThePolicyThatPlayedTheEpisodesAndNotTheOneOfTheUpdateInWhichTheyEnded() {
        var pay = new AtomicInteger(5);
        TrainingResult result = TinyRuns.tiny(
                        () -> new CountingEnv() {
                            private int wage;

                            @Override
                            public void reset(Episode episode) {
                                count = 0;
                            }

                            @Override
                            public void step(Action action, Step step) {
                                if (count++ == 0) wage = pay.get();
                                if (count < 3 * TinyRuns.ROLLOUT) return;
                                step.reward(wage);
                                step.terminate();
                            }
                        },
                        folder)
                .environments(32)
                .set("rl.ppo.reward_window_size", 1)
                .updates(15)
                .listener(TinyRuns.onUpdate(report -> pay.set(report.updates() == 6 ? 9 : 1)))
                .run();

        assertThat(TinyRuns.updateOf(result.bestCheckpoint())).isEqualTo(6);
        assertThat(CheckpointFile.read(result.bestCheckpoint()).text("score")).isEqualTo("9.0");
    }

    @Test
    void aStopRuleSeesNoMeanOfFewerThanTenEpisodes() {
        TrainingResult result = TinyRuns.tiny(CountingEnv::new, folder)
                .environments(1)
                .updates(9)
                .stopWhen(report -> report.reward().isPresent())
                .run();

        assertThat(result.updates()).as("at two episodes an update").isEqualTo(5);
    }

    @Test
    void aChangeOfTheTaskStartsTheMeansAndTheBestAfresh() {
        TinyRuns.tiny(CountingEnv::new, folder).updates(3).run();

        List<UpdateReport> reports = TinyRuns.reports(
                TinyRuns.tiny(CountingEnv::new, folder).updates(6).set("env.max_episode_steps", 2));

        assertThat(reports).allSatisfy(report -> assertThat(report.reward()).hasValue(0.5));
        assertThat(CheckpointFile.read(TinyRuns.checkpoint(folder, "best")).text("score"))
                .isEqualTo("0.5");
        assertThat(CheckpointFile.read(TinyRuns.checkpoint(folder, "former-best"))
                        .text("score"))
                .isEqualTo("1.0");
    }

    @Test
    void aChangeOfHowTheTaskIsRunKeepsTheBest() {
        TinyRuns.tiny(CountingEnv::new, folder).updates(3).run();

        TinyRuns.tiny(CountingEnv::new, folder).updates(4).set("env.workers", 2).run();

        assertThat(TinyRuns.checkpoint(folder, "former-best")).doesNotExist();
    }
}
