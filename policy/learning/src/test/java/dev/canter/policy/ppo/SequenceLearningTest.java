package dev.canter.policy.ppo;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.canter.common.ParallelFor;
import dev.canter.env.Outcome;
import dev.canter.policy.AgentFixture;
import dev.canter.policy.MixedInputs;
import dev.canter.policy.checkpoint.CheckpointFile;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.learning.LossTerm;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class SequenceLearningTest {
    private final List<Integer> used = new ArrayList<>();
    private final Set<Integer> sizes = new HashSet<>();
    private final LossTerm tally = new LossTerm() {
        @Override
        public String name() {
            return "tally";
        }

        @Override
        public double apply(Experience experience, int slot, Matrix outputs, int row, float scale, Matrix gradient) {
            used.add(slot);
            sizes.add(Math.round(1 / scale));
            return 0;
        }
    };

    @ParameterizedTest(name = "{0} rows of {1} steps in {2} minibatches")
    @CsvSource({"6, 16, 4", "6, 1, 4", "1, 40, 7", "2, 2, 8", "9, 150, 2"})
    void everySampleIsUsedOnceInAnEpochWithTheStateItWasActedOn(int rows, int steps, int minibatches) {
        AgentFixture fixture = MixedInputs.remembering(MixedInputs.BLIND, "lstm")
                .rows(rows)
                .ppo("num_steps", steps)
                .ppo("num_mini_batch", minibatches)
                .ppo("lr", 0)
                .term(tally)
                .build()
                .collect(0);
        List<Integer> all = Arrays.stream(fixture.trainable()).boxed().toList();

        assertThat(fixture.learn()).containsEntry("prob_ratio_min", 1.0).containsEntry("prob_ratio_max", 1.0);

        assertThat(used.stream().limit(all.size()).sorted()).isEqualTo(all);
        assertThat(used.stream().skip(all.size()).sorted()).isEqualTo(all);
        assertThat(sizes).isSubsetOf(all.size() / minibatches, all.size() / minibatches + 1);
    }

    @ParameterizedTest(name = "{0} minibatches")
    @CsvSource({"1, true", "2, false"})
    void aStoredStateIsReadOnlyWhereAMinibatchCutsItsSequence(int minibatches, boolean exact) {
        AgentFixture fixture = MixedInputs.remembering(MixedInputs.BLIND, "gru")
                .rows(1)
                .ppo("num_steps", 4)
                .ppo("num_mini_batch", minibatches)
                .ppo("lr", 0)
                .build()
                .collect(0);
        for (int slot = 0; slot < 4; slot++) {
            fixture.experience.record(slot, 1, 1, Outcome.RUNNING);
            fixture.actor.sampleAndValue(fixture.samples, new int[] {slot}, 1, new Random[] {new Random(slot)});
        }

        fixture.samples
                .states()[
                2 * fixture.samples.stateSize() + fixture.policy.spec().state().previousAction()] += 1;

        assertThat(fixture.learn().get("approx_kl") == 0).isEqualTo(exact);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "memory=gru",
                "memory=lstm memory_layers=2 shared=true stack_images=true",
                "memory=gru train_encoder=false",
                "memory=none train_encoder=false actor_inputs=[goal,depth] resize=40 crop=[36,38]",
                "memory=lstm shared=true encoder=resnet18 stack_images=true train_encoder=false use_std_param=false"
            })
    void learningSeesExactlyWhatActingSaw(String options) {
        AgentFixture fixture = MixedInputs.with(MixedInputs.remembering(MixedInputs.SIGHTED, "gru"), options)
                .rows(3)
                .ppo("num_steps", 5)
                .ppo("lr", 0)
                .build();

        for (int round = 0; round < 2; round++) {
            assertThat(fixture.collect(round).learn())
                    .containsEntry("prob_ratio_min", 1.0)
                    .containsEntry("prob_ratio_max", 1.0);
        }
    }

    @ParameterizedTest(name = "images: {0}")
    @ValueSource(booleans = {false, true})
    void threadsAndAResumeChangeNoBit(boolean images, @TempDir Path folder) throws IOException {
        // Both are large enough for several slices.
        AgentFixture.Builder builder = images
                ? MixedInputs.remembering(MixedInputs.SIGHTED, "gru")
                        .policy("shared", true)
                        .policy("stack_images", true)
                        .rows(17)
                        .oneStep()
                : MixedInputs.remembering(MixedInputs.BLIND, "lstm")
                        .policy("memory_layers", 2)
                        .rows(90);
        AgentFixture unbroken =
                builder.ppo("use_adaptive_entropy_pen", true).build().train(0, 1);
        CheckpointFile.write(unbroken.state(), folder.resolve("state"));
        Map<String, Double> metrics = unbroken.collect(1).learn();

        try (var pool = new ParallelFor(3)) {
            AgentFixture resumed = builder.pool(pool).build();
            resumed.agent.loadResumeState(CheckpointFile.read(folder.resolve("state")));

            assertThat(resumed.collect(1).learn()).isEqualTo(metrics);
            assertThat(resumed.state().tensors()).isEqualTo(unbroken.state().tensors());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"memory=gru", "memory=lstm train_encoder=false"})
    void nothingIsAllocatedForEachSample(String options) {
        assertThat(allocated(options, 44) - allocated(options, 4))
                .as("bytes for 40 more samples")
                .isLessThan(40 * 16);
    }

    /** On the scalar kernels, as vectors are objects until the compiler has had its turn. */
    private static long allocated(String options, int steps) {
        AgentFixture fixture = MixedInputs.with(
                        MixedInputs.remembering(MixedInputs.SIGHTED, "gru"),
                        options + " shared=true stack_images=true angles=[goal]")
                .kernels(Kernels.scalar())
                .rows(1)
                .oneStep()
                .ppo("num_steps", steps)
                .build();
        var thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 10; round++) {
            long before = thread.getCurrentThreadAllocatedBytes();
            fixture.collect(round).learn();
            least = Math.min(least, thread.getCurrentThreadAllocatedBytes() - before);
        }
        return least;
    }
}
