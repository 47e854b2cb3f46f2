package dev.canter.trainer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.env.Action;
import dev.canter.env.Env;
import dev.canter.env.Episode;
import dev.canter.env.Observation;
import dev.canter.env.Step;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.config.Activation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FineTuningTest {
    /** Shows a grey image, and pays for saying whether it is bright. */
    private static final class Lamp implements Env {
        private final byte[] image = new byte[36 * 36];
        private boolean bright;

        @Override
        public EnvSpec spec() {
            return EnvSpec.of(ObservationSpace.of(Group.bytes("eye", 36, 36, 1)), ActionSpace.discrete(2));
        }

        @Override
        public void reset(Episode episode) {
            bright = episode.random().nextBoolean();
            Arrays.fill(image, (byte) (bright ? 200 : 50));
        }

        @Override
        public void step(Action action, Step step) {
            step.reward((action.discrete() == 1) == bright ? 1 : 0);
            step.terminate();
        }

        @Override
        public void observe(Observation out) {
            out.put("eye", image);
        }
    }

    @TempDir
    private Path folder;

    private Training.Builder lamp(String name) {
        return TinyRuns.tiny(Lamp::new, folder.resolve(name)).set("policy.encoder_size", 8);
    }

    @Test
    void aFrozenPretrainedEncoderStaysWhileTheRestLearns() throws IOException {
        TrainingResult first =
                lamp("first").set("policy.shared", true).updates(2).run();

        TrainingResult tuned = lamp("tuned")
                .seed(5)
                .learningRate(3e-3)
                .updates(12)
                .set("policy.pretrained_weights", first.runFolder().toString())
                .set("policy.pretrained_part", "encoder")
                .set("policy.train_encoder", false)
                .run();

        Map<String, Tensor> before = TinyRuns.state(first);
        Map<String, Tensor> after = TinyRuns.state(tuned);
        for (String tensor : List.of(".eye.cnn.0.weight", ".eye.cnn.4.bias")) {
            assertThat(List.of(after.get("policy.actor" + tensor), after.get("policy.critic" + tensor)))
                    .containsOnly(before.get("policy.shared" + tensor));
        }
        assertThat(after.get("policy.normalizer.eye.count").longs())
                .containsExactly(14L * TinyRuns.STEPS_PER_UPDATE * 36 * 36);
        assertThat(tuned.evaluate(20).reward()).isGreaterThan(0.9);
        assertThat(TinyRuns.log(tuned.runFolder()))
                .contains("Loaded the image encoders from " + first.latestCheckpoint());
    }

    @Test
    void aResumeIsExactWithoutTheFile() throws IOException {
        Path file =
                Files.copy(TinyRuns.walk(folder.resolve("first")).run().latestCheckpoint(), folder.resolve("start"));
        Function<String, Training.Builder> tuning =
                name -> TinyRuns.walk(folder.resolve(name)).set("policy.pretrained_weights", file.toString());
        TrainingResult straight = tuning.apply("straight").run();
        TinyRuns.stopAfter(2, tuning.apply("resumed"));
        Files.delete(file);

        assertThat(TinyRuns.state(tuning.apply("resumed").run()))
                .isEqualTo(TinyRuns.state(straight))
                .isNotEqualTo(
                        TinyRuns.state(TinyRuns.walk(folder.resolve("fresh")).run()));
    }

    @Test
    void aFileThatIsMissingOrDoesNotFitIsRefusedBeforeAnyWrite() {
        Path run = folder.resolve("run");
        Path first = folder.resolve("first");
        Training.Builder tuning =
                TinyRuns.walk(run).hiddenLayers(Activation.TANH, 6).set("policy.pretrained_weights", first.toString());

        assertThatThrownBy(tuning::run)
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("there is nothing at " + first);
        TinyRuns.walk(first).run();
        assertThatThrownBy(tuning::run)
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(
                        "policy.hidden=[8]", "actor.hidden.0.weight is [8, 2], but the network needs [6, 2]");
        assertThat(run).doesNotExist();
    }
}
