package dev.canter.trainer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.env.Action;
import dev.canter.env.Episode;
import dev.canter.env.Step;
import dev.canter.trainer.eval.EpisodeResult;
import dev.canter.trainer.eval.EvaluationResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EvaluatingTest {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    @TempDir
    Path folder;

    /** Even episodes last 5 steps and odd ones 500, at a reward of 1 each. */
    private static final class Uneven extends CountingEnv {
        private int length;

        @Override
        public void reset(Episode episode) {
            super.reset(episode);
            length = episode.hasNumber() && episode.number() % 2 == 1 ? 500 : 5;
        }

        @Override
        public void step(Action action, Step step) {
            step.reward(1);
            if (++count == length) step.terminate();
        }
    }

    private static List<Long> watch(Evaluation evaluation, Duration patience) {
        List<Long> updates = new ArrayList<>();
        evaluation.watch(patience, result -> updates.add(result.trainingSteps() / TinyRuns.STEPS_PER_UPDATE));
        return updates;
    }

    @Test
    void shortEpisodesDoNotCrowdOutLongOnes() {
        TinyRuns.tiny(Uneven::new, folder).updates(1).run();

        for (int rows : new int[] {1, 3, 8}) {
            EvaluationResult result = Evaluation.of(folder)
                    .in(Uneven::new)
                    .episodes(10)
                    .set("num_environments", rows)
                    .run();
            assertThat(result.episodes()).hasSize(10);
            assertThat(result.reward()).isEqualTo(252.5);
        }
    }

    @ParameterizedTest(name = "sampled: {0}")
    @ValueSource(booleans = {false, true})
    void anEpisodeDependsOnlyOnThePolicyTheSeedAndItsNumber(boolean sampled) throws IOException {
        TinyRuns.walk(folder).updates(1).run();
        Evaluation evaluation = Evaluation.of(folder).episodes(8).sample(sampled);

        List<EpisodeResult> inTurn = evaluation.set("num_environments", 1).run().episodes();

        assertThat(evaluation.set("num_environments", 8).set("threads", 3).run().episodes())
                .isEqualTo(inTurn);
        assertThat(evaluation.set("eval.seed", 5).run().episodes()).isNotEqualTo(inTurn);
        assertThat(Files.readAllLines(
                        folder.resolve("eval/step-42-seed-1-" + (sampled ? "sampled" : "greedy") + ".jsonl")))
                .hasSize(8)
                .allMatch(line -> line.contains("\"sampled\":" + sampled));
    }

    @Test
    void aCheckpointAloneScoresAsItsPolicyDidInTraining() throws IOException {
        Path run = folder.resolve("run");
        List<EvaluationResult> scores =
                TinyRuns.reports(TinyRuns.walk(run).learningRate(0.05).evaluateEvery(1, 4)).stream()
                        .map(report -> report.evaluation().orElseThrow())
                        .toList();

        Path copy = Files.copy(TinyRuns.checkpoint(run, "ckpt.0"), folder.resolve("copy.safetensors"));

        assertThat(Evaluation.of(copy).run()).isEqualTo(scores.getLast());
        assertThat(Evaluation.of(TinyRuns.checkpoint(run, "best")).run())
                .isEqualTo(Collections.max(scores.reversed(), Comparator.comparingDouble(EvaluationResult::reward)));
    }

    @Test
    void anEnvironmentOfAnotherShapeIsRefusedWithTheTensorAndBothShapes() {
        TinyRuns.walk(folder).updates(1).run();

        assertThatThrownBy(Evaluation.of(folder).in(CountingEnv::new)::run)
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("actor.hidden.0.weight", "[8, 2]", "[8, 1]");
    }

    @Test
    void aWatcherFollowsTrainingAndEndsWhenThatStopsEarly() throws Exception {
        Path run = folder.resolve("latest-experiment");
        var scored = new CountDownLatch(1);
        List<Long> steps = new CopyOnWriteArrayList<>();
        var watcher = new FutureTask<>(
                () -> Evaluation.of(run).episodes(2).watch(PATIENCE, result -> {
                    steps.add(result.trainingSteps());
                    scored.countDown();
                }),
                null);

        TinyRuns.stopAfter(4, TinyRuns.walk(run).set("checkpoint_interval", 1).listener(TinyRuns.onUpdate(report -> {
            if (report.updates() != 2) return;
            Thread.ofPlatform().daemon().start(watcher);
            assertThatCode(() -> assertThat(scored.await(1, TimeUnit.MINUTES)).isTrue())
                    .doesNotThrowAnyException();
        })));
        watcher.get(1, TimeUnit.MINUTES);

        assertThat(steps).containsExactly(42L, 84L, 126L, 168L);
    }

    @Test
    void aWatcherTakesWholeCheckpointsOnceEachInStepOrderAlsoAfterARestart() throws IOException {
        TinyRuns.stopAfter(2, TinyRuns.walk(folder).updates(12).set("checkpoint_interval", 1));
        Evaluation evaluation = Evaluation.of(folder).episodes(1);
        assertThat(watch(evaluation, PATIENCE)).containsExactly(1L, 2L);
        TinyRuns.walk(folder).updates(12).set("checkpoint_interval", 1).run();
        TinyRuns.cutInHalf(TinyRuns.checkpoint(folder, "ckpt.3"));
        Files.writeString(folder.resolve("checkpoints/notes.txt"), "stray");

        assertThat(watch(evaluation, PATIENCE)).containsExactly(3L, 5L, 6L, 7L, 8L, 9L, 10L, 11L, 12L);
        assertThat(watch(evaluation, PATIENCE)).isEmpty();
        assertThat(watch(evaluation.sample(true), PATIENCE))
                .as("other settings skip nothing")
                .hasSize(11);
    }

    @Test
    void aWatcherGivesUpOnARunWithNoNews() {
        List<Long> updates = new ArrayList<>();
        TinyRuns.walk(folder)
                .updates(2)
                .set("checkpoint_interval", 1)
                .listener(TinyRuns.onUpdate(report -> {
                    if (report.updates() == 2) {
                        updates.addAll(watch(Evaluation.of(folder).episodes(1), Duration.ZERO));
                    }
                }))
                .run();

        assertThat(updates).containsExactly(1L);
    }
}
