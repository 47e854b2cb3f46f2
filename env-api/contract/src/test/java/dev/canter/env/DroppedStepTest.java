package dev.canter.env;

import static dev.canter.env.Traces.describe;
import static dev.canter.env.Traces.repeat;
import static dev.canter.env.Traces.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DroppedStepTest {
    private static final EnvOptions FORGIVING = new EnvOptions(1).withOnError(ErrorPolicy.RESET);

    @ParameterizedTest
    @ValueSource(strings = {"reward", "observation obs", "duration", "metric score", "dropped step"})
    void oneDivergingRowOfManyIsResetAndLeavesNothingNonFinite(String field) {
        VectorEnv env = ScriptedEnv.vector(new Shard(100, 64, FORGIVING), it -> {
            it.spec = ScriptedEnv.SPEC.withMetrics("score").withTimeLimit(4);
            DoubleSupplier value =
                    () -> it.row == 137 && it.count == 3 && it.resets == 1 ? Double.POSITIVE_INFINITY : 1;
            switch (field) {
                case "reward" -> it.at(3, step -> step.reward(value.getAsDouble()));
                case "duration" -> it.at(3, step -> step.duration(value.getAsDouble()));
                case "metric score" -> it.at(3, step -> step.metric("score", value.getAsDouble()));
                case "observation obs" -> it.onObserve = out -> out.put((float) value.getAsDouble());
                default ->
                    it.at(3, step -> {
                        if (value.getAsDouble() > 1) step.drop("unstable contact");
                    });
            }
        });

        EnvState state = repeat(env, 3);

        assertThat(IntStream.range(0, 64).filter(row -> state.outcome(row) != Outcome.RUNNING))
                .containsExactly(37);
        assertThat(describe(state, 37))
                .endsWith("[0.0, 1.0, DROPPED, false, false, 0][3.0, 2, false][NaN][0.0]")
                .doesNotContain("Infinity");
        assertThat(state.dropReason(37)).endsWith("(environment 137, step 2, " + field + ")");
        assertThat(state.dropReason(36)).isNull();
        assertThat(step(env).dropReason(37)).isNull();
        assertThat(repeat(env, 3).episodeLength(37)).isEqualTo(4);
    }

    @Test
    void aDroppedStepIsNotObservedAndOverridesAnEnding() {
        VectorEnv env = ScriptedEnv.vector(new Shard(1, FORGIVING), it -> {
            it.at(1, Step::terminate);
            it.at(1, step -> step.drop("lost the connection"));
            it.onObserve = out -> out.put(1 / (1 - it.count));
        });

        assertThat(describe(step(env), 0)).contains("DROPPED, false, false");
        assertThat(env.state().dropReason(0)).startsWith("lost the connection");
    }

    @Test
    void withoutAutomaticResetADroppedRowWaitsLikeAnyOther() {
        VectorEnv env = ScriptedEnv.vector(
                new Shard(1, FORGIVING), it -> it.onObserve = out -> out.put(it.count == 1 ? Float.NaN : 5));
        env.setAutoReset(false);

        assertThat(describe(step(env), 0)).startsWith("[0.0][0.0, 1.0, DROPPED");
        assertThatThrownBy(() -> step(env)).isInstanceOf(IllegalStateException.class);
        assertThat(env.reset(0).observations().floats(0)).containsExactly(5);
    }

    @Test
    void aBadResetIsTriedAgainInItsOwnRow() {
        VectorEnv env = ScriptedEnv.vector(
                new Shard(2, FORGIVING),
                it -> it.onObserve = out -> out.put(it.row == 1 && it.resets < 4 ? Float.NaN : it.resets));

        assertThat(env.initialize().observations().floats(0)).containsExactly(1, 4);
    }

    @Test
    void resetsThatStayBadFail() {
        VectorEnv env = ScriptedEnv.vector(new Shard(1, FORGIVING), it -> it.onObserve = out -> out.put(Float.NaN));

        assertThatThrownBy(env::initialize)
                .isInstanceOf(EnvException.class)
                .hasMessageContaining("obs[0] is NaN after each of 10 resets");
    }

    @Test
    void aBrokenContractIsNotForgiven() {
        VectorEnv env = ScriptedEnv.vector(new Shard(1, FORGIVING), it -> {
            it.spec = ScriptedEnv.SPEC.withActionMask();
            it.onObserve = out -> {
                out.put(0);
                out.mask(it.count == 0, false);
            };
        });

        assertThatThrownBy(() -> step(env)).isInstanceOf(EnvException.class).hasMessageContaining("allows no option");
    }
}
