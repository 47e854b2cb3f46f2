package dev.canter.env;

import static dev.canter.env.Traces.actions;
import static dev.canter.env.Traces.repeat;
import static dev.canter.env.Traces.step;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.canter.env.space.Actions;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StepCostTest {
    private static final List<String> RESET_KEYS = List.of(
            "reset_done_ms",
            "reset_done_cpu_ms",
            "reset_done_count",
            "reset_done_terminal_obs_ms",
            "reset_done_reset_call_ms",
            "reset_done_obs_scatter_ms",
            "reset_done_info_scatter_ms",
            "reset_done_internal_gap_ms");
    private static final List<String> STEP_KEYS = List.of(
            "env_step_total_ms",
            "action_validate_ms",
            "apply_action_ms",
            "apply_action_cpu_ms",
            "step_core_ms",
            "step_core_cpu_ms",
            "update_state_ms",
            "update_state_cpu_ms",
            "env_step_other_cpu_ms");

    @Test
    void everyTimingIsThereAfterEveryStepAndResetsShowOnlyInTheirOwn() {
        ScriptedVectorEnv env = new ScriptedVectorEnv(3);

        for (int i = 0; i < 200; i++) {
            int ending = 1 - i % 2;
            step(env, ending, 0, ending);
            Map<String, Double> timings = env.timings().asMap();

            assertThat(timings)
                    .containsOnlyKeys(Stream.concat(STEP_KEYS.stream(), RESET_KEYS.stream())
                            .toList());
            assertThat(timings.values()).allMatch(value -> Double.isFinite(value) && value >= 0);
            assertThat(timings.get("reset_done_count")).isEqualTo(2.0 * ending);
            if (ending == 0) assertThat(RESET_KEYS).allMatch(key -> timings.get(key) == 0);
        }
    }

    @Test
    void aSlowSimulatorsTimeIsChargedToItsPhaseAndItsCpuTimeIsRead() {
        VectorEnv env = ScriptedEnv.vector(
                1,
                it -> it.onStep = unused -> {
                    for (long end = System.nanoTime() + 2_000_000; System.nanoTime() < end; ) {
                        LockSupport.parkNanos(500_000);
                    }
                });

        repeat(env, 20);

        Map<String, Double> timings = env.timings().asMap();
        assertThat(timings.get("step_core_ms")).isBetween(2.0, timings.get("env_step_total_ms"));
        assertThat(timings.get("step_core_cpu_ms")).isNotNegative().isNotEqualTo(timings.get("step_core_ms"));
    }

    @Test
    void steppingAndResettingAllocateNothing() {
        VectorEnv env = RandomWalkEnv.vector(8, 1);
        Actions actions = actions(env);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();

        // Loading and compiling code allocates now and then; an allocation in the loop shows in every round.
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 10; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int step = 0; step < 2_000; step++) {
                env.step(actions);
                if (step % 50 == 0) env.resetToEpisode(3, step);
            }
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }

        assertThat(least).isZero();
    }
}
