package dev.canter.policy.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.common.ParallelFor;
import dev.canter.policy.AgentFixture;
import dev.canter.policy.Numerics;
import dev.canter.policy.Ranks;
import dev.canter.policy.TestSpaces;
import dev.canter.policy.checkpoint.CheckpointFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class RepeatabilityTest {
    @ParameterizedTest
    @ValueSource(ints = {2, 7})
    void theNumberOfThreadsChangesNoBit(int threads) {
        AgentFixture.Builder builder =
                AgentFixture.of(TestSpaces.MIXED).rows(60).policy("hidden", "[48, 40]");
        AgentFixture alone = builder.build().train(0, 1);
        try (var pool = new ParallelFor(threads)) {
            AgentFixture pooled = builder.pool(pool).build().train(0, 1);
            assertThat(pooled.collect(1).learn()).isEqualTo(alone.collect(1).learn());
            assertThat(pooled.state().tensors()).isEqualTo(alone.state().tensors());
        }
    }

    @ParameterizedTest
    @EnumSource
    void aResumedAgentContinuesBitForBit(TestSpaces task, @TempDir Path folder) throws IOException {
        AgentFixture.Builder builder = AgentFixture.of(task).ppo("use_adaptive_lr", true);
        AgentFixture unbroken = builder.build().train(0, 2);
        CheckpointFile.write(unbroken.state(), folder.resolve("state"));
        AgentFixture resumed = builder.build();
        resumed.agent.loadResumeState(CheckpointFile.read(folder.resolve("state")));
        assertThat(resumed.train(2, 4).state().tensors())
                .isEqualTo(unbroken.train(2, 4).state().tensors());
    }

    @ParameterizedTest(name = "{0} of 20 rows on the first rank")
    @ValueSource(ints = {10, 1})
    void twoRanksLearnWhatOneLearnsFromAllTheData(int split) throws Exception {
        Supplier<AgentFixture.Builder> builder = () -> AgentFixture.of(TestSpaces.MIXED)
                .ppo("num_mini_batch", 1)
                .ppo("lr", 0.003)
                .ppo("use_adaptive_lr", true);
        List<AgentFixture> rigs = Ranks.run(ranks -> builder.get()
                .ranks(ranks, ranks.rank() * split)
                .rows(ranks.rank() == 0 ? split : 20 - split)
                .build()
                .train(0, 3));
        assertThat(rigs.getFirst().weights()).isEqualTo(rigs.getLast().weights());
        Numerics.assertClose(
                "weights",
                rigs.getFirst().weights(),
                builder.get().rows(20).build().train(0, 3).weights(),
                1e-5);
    }

    @Test
    void aBadGradientOnOneRankIsSkippedByBoth() throws Exception {
        assertThat(Ranks.run(ranks -> {
                    AgentFixture fixture = AgentFixture.of(TestSpaces.GAUSSIAN)
                            .oneStep()
                            .ranks(ranks, 4 * ranks.rank())
                            .build()
                            .collect(0);
                    if (ranks.rank() == 1) Arrays.fill(fixture.samples.logProbabilities(), Float.NaN);
                    return fixture.learn().get("skipped_steps");
                }))
                .containsExactly(1.0, 1.0);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 7})
    void anActorsBatchSizeChangesNoBit(int batch) {
        AgentFixture fixture =
                AgentFixture.of(TestSpaces.MIXED).build().train(0, 1).collect(1);
        int[] slots = fixture.trainable();
        float[] values = fixture.samples.values().clone();
        for (int slot : slots) fixture.samples.values()[slot] = 0;
        fixture.policy.newActor(batch).value(fixture.samples, slots, slots.length);
        assertThat(fixture.samples.values()).isEqualTo(values);
    }
}
