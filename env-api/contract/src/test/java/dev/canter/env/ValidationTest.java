package dev.canter.env;

import static dev.canter.env.Traces.actions;
import static dev.canter.env.Traces.repeat;
import static dev.canter.env.Traces.run;
import static dev.canter.env.Traces.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.Actions;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ValidationTest {
    private static final EnvSpec GROUPS = EnvSpec.of(
                    ObservationSpace.of(Group.floats("arm", 2), Group.ids("tool", 1, 3)), ActionSpace.discrete(2, 1))
            .withActionMask()
            .withMetrics("success");

    @Test
    void refusedActionsLeaveTheRunAsIfTheyHadNeverCome() {
        VectorEnv env = VectorEnv.of(RandomWalkEnv::new, new Shard(10, 2, new EnvOptions(1)));
        VectorEnv twin = VectorEnv.of(RandomWalkEnv::new, env.shard());
        assertThatThrownBy(() -> env.step(new Actions(RandomWalkEnv.SPEC.actions(), 3)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("3 rows", "2 rows");
        assertThatThrownBy(env::state).as("not even initialised").isInstanceOf(IllegalStateException.class);
        assertThat(run(env, 4)).isEqualTo(run(twin, 4));

        assertThatThrownBy(() -> env.step(new Actions(ActionSpace.discrete(2), 2)))
                .isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> step(env, 0, 2))
                .isInstanceOf(EnvException.class)
                .hasMessage("discrete action 0 is 2, but it must be from 0 to 1 (environment 11, step 4, action)");
        assertThatThrownBy(() -> step(env, -1)).isInstanceOf(EnvException.class);
        for (float value : new float[] {Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY}) {
            Actions actions = actions(env);
            actions.continuous()[1] = value;
            assertThatThrownBy(() -> env.step(actions))
                    .hasMessage("continuous action 0 is " + value + " (environment 11, step 4, action)");
        }

        assertThat(run(env, 20)).isEqualTo(run(twin, 20));
    }

    static Stream<Arguments> badObservations() {
        return Stream.of(
                observing("observation tool", "left out tool", out -> {
                    out.put("arm", 0, 0);
                    out.put("arm", 0, 0);
                    out.mask(true, true, true);
                }),
                observing("observation action_mask", "call mask()", out -> {
                    out.put("arm", 0, 0);
                    out.put("tool", new int[1]);
                }),
                observing("observation", "needs the name of a group", out -> out.put(0, 0)),
                after("observation leg", "no observation group leg", out -> out.put("leg", 0)),
                after("observation arm", "3 float32 values for arm: float32[2]", out -> out.put("arm", 0, 0, 0)),
                after("observation arm", "2 uint8 values", out -> out.put("arm", new byte[2])),
                after("observation arm", "arm[1] is NaN", out -> out.put("arm", 0, Float.NaN)),
                after("observation arm", "arm[0] is -Infinity", out -> out.put("arm", Float.NEGATIVE_INFINITY, 0)),
                after("observation tool", "tool[0] is 3", out -> out.put("tool", new int[] {3})),
                after("observation tool", "tool[0] is -1", out -> out.put("tool", new int[] {-1})),
                after("observation action_mask", "2 uint8 values", out -> out.mask(true, true)),
                after(
                        "observation action_mask",
                        "other than 0 and 1",
                        out -> out.put("action_mask", new byte[] {2, 0, 1})),
                after("observation action_mask", "no option of decision 1", out -> out.mask(true, true, false)));
    }

    private static Arguments observing(String field, String problem, Consumer<Observation> observe) {
        return arguments(field, problem, observe);
    }

    private static Arguments after(String field, String problem, Consumer<Observation> spoil) {
        Consumer<Observation> well = ValidationTest::observeWell;
        return arguments(field, problem, well.andThen(spoil));
    }

    private static void observeWell(Observation out) {
        out.put("arm", Float.MAX_VALUE, -Float.MIN_VALUE);
        out.put("tool", new int[] {2});
        out.mask(false, true, true);
    }

    /** Rows 10 to 12, of which row 11 goes wrong when its episode has had {@code steps} steps. */
    private static VectorEnv spoiltAfter(int steps, Consumer<Observation> observe, Consumer<Step> report) {
        return ScriptedEnv.vector(new Shard(10, 3, new EnvOptions(1)), it -> {
            it.spec = GROUPS;
            it.onObserve = out -> {
                if (it.row == 11 && it.count == steps) {
                    observe.accept(out);
                } else {
                    observeWell(out);
                }
            };
            it.at(steps, step -> {
                if (it.row == 11) report.accept(step);
            });
        });
    }

    private static void assertThirdStepFails(VectorEnv env, String field, String problem) {
        repeat(env, 2);
        assertThatThrownBy(() -> step(env))
                .hasMessageContaining(problem)
                .hasMessageEndingWith("(environment 11, step 2, " + field + ")")
                .isInstanceOfSatisfying(
                        EnvException.class,
                        e -> assertThat(List.of(e.row(), e.step(), e.field()))
                                .isEqualTo(List.of(OptionalInt.of(11), 2L, field)));
        assertThat(env.stepCounter()).isEqualTo(2);
        assertThat(env.state().steps(0)).isEqualTo(2);
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("badObservations")
    void aBadObservationIsRefusedByNameAndNotCounted(String field, String problem, Consumer<Observation> observe) {
        assertThirdStepFails(spoiltAfter(3, observe, unused -> {}), field, problem);
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("badObservations")
    void aBadFirstObservationIsRefusedToo(String field, String problem, Consumer<Observation> observe) {
        assertThatThrownBy(spoiltAfter(0, observe, unused -> {})::initialize)
                .isInstanceOf(EnvException.class)
                .hasMessageContaining(problem)
                .hasMessageEndingWith("(environment 11, step 0, " + field + ")");
    }

    static Stream<Arguments> badReports() {
        return Stream.of(
                reporting("reward", "the reward is NaN", step -> step.reward(Double.NaN)),
                reporting("reward", "the reward is Infinity", step -> step.reward(1e300)),
                reporting("duration", "the duration is NaN", step -> step.duration(Double.NaN)),
                reporting("duration", "must be 0 or more", step -> step.duration(-1)),
                reporting("metric success", "success is NaN", step -> step.metric("success", Double.NaN)),
                reporting("metric spl", "EnvSpec.withMetrics", step -> step.metric("spl", 1)),
                reporting("dropped step", "solver diverged; env.on_error=reset", step -> step.drop("solver diverged")));
    }

    private static Arguments reporting(String field, String problem, Consumer<Step> report) {
        return arguments(field, problem, report);
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("badReports")
    void aBadReportIsRefusedByNameAndNotCounted(String field, String problem, Consumer<Step> report) {
        assertThirdStepFails(spoiltAfter(3, ValidationTest::observeWell, report), field, problem);
    }

    @Test
    void aRowThatEndsNeedsNoLegalAction() {
        VectorEnv env = ScriptedEnv.vector(2, it -> {
            it.spec = ScriptedEnv.SPEC.withActionMask().withTimeLimit(2);
            it.onStep = step -> {
                if (it.row == 0) step.terminate();
            };
            it.onObserve = out -> {
                out.put(0);
                out.mask(it.count <= it.row, false);
            };
        });

        assertThat(repeat(env, 2).finalObservations().bytes(ObservationSpace.ACTION_MASK))
                .containsOnly(0);
    }

    @Test
    void aMaskMustBeDeclared() {
        assertThatThrownBy(ScriptedEnv.vector(1, it -> it.onObserve = out -> out.mask(true, true))::initialize)
                .hasMessageContaining("withActionMask()");
    }

    @Test
    void aUsersOwnExceptionComesFirstInTheMessageAndIsTheCause() {
        AssertionError thrown = new AssertionError("stock is negative");
        VectorEnv env = spoiltAfter(1, ValidationTest::observeWell, unused -> {
            throw thrown;
        });

        assertThatThrownBy(() -> step(env))
                .isInstanceOf(EnvException.class)
                .hasMessage("stock is negative [AssertionError] (environment 11, step 0, step())")
                .cause()
                .isSameAs(thrown);
    }
}
