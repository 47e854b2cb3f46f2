package dev.canter.trainer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.canter.common.BadInputException;
import dev.canter.env.Action;
import dev.canter.env.Episode;
import dev.canter.env.Step;
import dev.canter.env.scene.Frame;
import dev.canter.env.scene.Paintable;
import dev.canter.trainer.eval.EvaluationResult;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FilmingTest {
    @TempDir
    Path folder;

    /** What the rows had earned each time that they were painted. */
    private final List<Double> painted = new ArrayList<>();

    /** Earns its actions, for three steps more than the number of its episode. */
    private final class Earner extends CountingEnv implements Paintable {
        private long length;
        private double earned;

        @Override
        public void reset(Episode episode) {
            super.reset(episode);
            length = 3 + (episode.hasNumber() ? episode.number() : 0);
            earned = 0;
        }

        @Override
        public void step(Action action, Step step) {
            earned += action.continuous();
            step.reward(action.continuous());
            if (++count == length) step.terminate();
        }

        @Override
        public Frame paint(int width, int height) {
            painted.add(earned);
            return new Frame(width, height);
        }
    }

    @ParameterizedTest(name = "sampled: {0}")
    @ValueSource(booleans = {false, true})
    void videosAndPlayShowTheScoredEpisodesOfAPolicyWithMemory(boolean sampled) {
        small(TinyRuns.tiny(Earner::new, folder))
                .updates(2)
                .set("policy.memory", "gru")
                .set("policy.memory_size", 8)
                .run();
        Evaluation evaluation =
                Evaluation.of(folder).in(Earner::new).episodes(5).sample(sampled);
        EvaluationResult plain = evaluation.run();
        assertThat(evaluation.video(true).set("eval.video_episodes", 2).run()).isEqualTo(plain);

        assertThat(painted).hasSize(3 + 4);
        assertThat(painted.get(2)).isCloseTo(plain.episodes().get(0).reward(), within(1e-6));
        assertThat(painted.get(6)).isCloseTo(plain.episodes().get(1).reward(), within(1e-6));
        assertThat(videos()).hasSize(2);

        List<Double> filmed = List.copyOf(painted);
        painted.clear();
        Path file = folder.resolve("played.mp4");
        Play play = Play.of(folder).in(Earner::new).sample(sampled).steps(7).view(view -> view.size(16, 16));
        assertThat(play.output(file).run()).contains(file);
        assertThat(painted).isEqualTo(filmed);
    }

    @Test
    void filmingInTrainingLeavesTheWeightsAloneAndReachesTensorBoard(@TempDir Path other) throws IOException {
        TrainingResult plain = evaluating(TinyRuns.tiny(Earner::new, other)).run();
        TrainingResult filmed = evaluating(TinyRuns.tiny(Earner::new, folder))
                .set("eval.video", true)
                .run();

        assertThat(TinyRuns.state(filmed)).isEqualTo(TinyRuns.state(plain));
        assertThat(videos())
                .containsExactlyInAnyOrder(
                        "step-126-seed-1-greedy-episode-0.mp4", "step-252-seed-1-greedy-episode-0.mp4");
        try (Stream<Path> events = Files.list(folder.resolve("tb/videos"))) {
            assertThat(events.toList())
                    .hasSize(2)
                    .allSatisfy(file -> assertThat(file)
                            .content(StandardCharsets.ISO_8859_1)
                            .contains("eval_video/episode_0", "GIF89a"));
        }
    }

    @Test
    void aWatchWithVideoFilmsWhatOneWithoutHasScored() {
        small(TinyRuns.tiny(Earner::new, folder)).set("num_checkpoints", 2).run();
        Evaluation evaluation = Evaluation.of(folder).in(Earner::new).episodes(2);
        evaluation.watch(Duration.ofMinutes(1), _ -> {});
        evaluation.video(true).watch(Duration.ofMinutes(1), _ -> {});
        assertThat(videos()).hasSize(2);
    }

    @Test
    void aVideoThatCannotBeWrittenCostsNoScore() throws IOException {
        small(TinyRuns.tiny(Earner::new, folder)).updates(1).run();
        Files.writeString(folder.resolve("videos"), "in the way");
        List<String> notes = new ArrayList<>();
        Evaluation evaluation =
                Evaluation.of(folder).in(Earner::new).episodes(3).notes(notes::add);
        assertThat(evaluation.video(true).run())
                .isEqualTo(evaluation.video(false).run());
        assertThat(notes.getFirst()).contains("cannot write the video");
    }

    @Test
    void trainingRefusesAtOnceToFilmWhatCannotBeDrawn() throws IOException {
        assertThatThrownBy(evaluating(TinyRuns.tiny(CountingEnv::new, folder)).set("eval.video", true)::run)
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("implement Drawable");
        assertThat(TinyRuns.logged(folder, "update")).isEmpty();
    }

    private String[] videos() {
        return Objects.requireNonNull(folder.resolve("videos").toFile().list());
    }

    private static Training.Builder evaluating(Training.Builder builder) {
        return small(builder).set("eval.interval", 3).set("eval.episodes", 3);
    }

    private static Training.Builder small(Training.Builder builder) {
        return builder.set("eval.video_width", 16).set("eval.video_height", 16);
    }
}
