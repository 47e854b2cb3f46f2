package dev.canter.policy.compute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.ParallelFor;
import dev.canter.policy.AgentFixture;
import dev.canter.policy.MixedInputs;
import dev.canter.policy.Numerics;
import dev.canter.policy.TestSpaces;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each minibatch here has several slices and chunks. LossGradientTest compares gradients with finite differences. */
class CpuGradientEngineTest {
    /** Another loss's arithmetic, on the whole minibatch. It notes the size of each batch that it gets. */
    private record OnWholeMinibatch(Loss loss, List<Integer> sizes) implements Loss {
        @Override
        public String name() {
            return loss.name();
        }

        @Override
        public List<String> heads() {
            return loss.heads();
        }

        @Override
        public boolean needsWholeMinibatch() {
            return true;
        }

        @Override
        public void apply(LossBatch batch, LossTotals totals) {
            sizes.add(batch.size());
            loss.apply(batch, totals);
        }
    }

    private static AgentFixture.Builder large(boolean memory) {
        return (memory ? MixedInputs.remembering(MixedInputs.BLIND, "gru") : AgentFixture.of(TestSpaces.MIXED))
                .network(SampleLosses::withExtraHead)
                .rows(48)
                .oneStep();
    }

    @ParameterizedTest(name = "memory: {0}")
    @ValueSource(booleans = {false, true})
    void aLossOnTheWholeMinibatchGivesTheSameBitsOnAnyThreads(boolean memory) {
        AgentFixture.Builder builder = large(memory);
        float[] withoutLoss = builder.build().train(0, 2).weights();
        float[] oneThread = builder.loss(new SampleLosses.Smoothness("smooth"))
                .build()
                .train(0, 2)
                .weights();

        try (var pool = new ParallelFor(3)) {
            assertThat(builder.pool(pool).build().train(0, 2).weights())
                    .isEqualTo(oneThread)
                    .isNotEqualTo(withoutLoss);
        }
    }

    @ParameterizedTest(name = "memory: {0}")
    @ValueSource(booleans = {false, true})
    void aLossLearnsTheSameInChunksAsOnTheWholeMinibatch(boolean memory) {
        var inChunks = new SampleLosses.Regression("regression");
        var whole = new OnWholeMinibatch(inChunks, new ArrayList<>());
        AgentFixture first = large(memory).loss(inChunks).build();
        AgentFixture second = large(memory).loss(whole).build();
        for (AgentFixture fixture : List.of(first, second)) {
            float[] targets = SampleLosses.TARGETS.in(fixture.experience);
            for (int i = 0; i < targets.length; i++) targets[i] = i % 7 / 7f;
            fixture.train(0, 1);
        }

        assertThat(whole.sizes()).containsExactly(second.trainable().length);
        assertThat(second.weights()).isEqualTo(first.weights());
    }

    @Test
    void anExtraHeadThatNoLossReadsKeepsItsWeights() {
        AgentFixture fixture = large(false).build();
        float[] before = Numerics.flat(
                fixture.policy.parameters().get("position_head.weight").values());

        fixture.train(0, 1);

        assertThat(Numerics.flat(
                        fixture.policy.parameters().get("position_head.weight").values()))
                .isEqualTo(before);
    }

    @Test
    void aColumnHasOneWidth() {
        AgentFixture fixture =
                large(false).loss(new SampleLosses.Regression("regression")).build();

        assertThatThrownBy(() -> new Column("target_position", 3).in(fixture.experience))
                .hasMessage("the column target_position has width 2, not 3");
    }
}
