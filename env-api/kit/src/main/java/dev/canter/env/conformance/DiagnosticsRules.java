package dev.canter.env.conformance;

import dev.canter.env.Step;
import dev.canter.env.Tap;
import dev.canter.env.sim.SimEnv;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks the timings and diagnostics that an environment reports. */
final class DiagnosticsRules {
    private static final int MAX_DEPTH = 32;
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
    private static final List<String> RESET_KEYS = List.of(
            "reset_done_count",
            "reset_done_ms",
            "reset_done_cpu_ms",
            "reset_done_terminal_obs_ms",
            "reset_done_reset_call_ms",
            "reset_done_obs_scatter_ms",
            "reset_done_info_scatter_ms",
            "reset_done_internal_gap_ms");

    private DiagnosticsRules() {}

    /** Statement 23: every timing is present and finite, and those of resets are 0 in a step without one. */
    static String timings(CheckContext context) {
        ShardRun run = context.open();
        int stepsWithoutReset = 0;
        while (run.stepsTaken < 6 || (stepsWithoutReset == 0 && run.stepsTaken < context.runLength())) {
            run.stepEnding(Step::terminate, run.stepsTaken % 3 == 1 ? new int[] {0, 2} : new int[0]);
            Map<String, Double> timings = run.env.timings().asMap();
            List<String> keys = new ArrayList<>(STEP_KEYS);
            keys.addAll(RESET_KEYS);
            if (run.env instanceof SimEnv sim) {
                sim.backend().timings().asMap().keySet().forEach(part -> keys.add("backend_" + part));
            }
            for (String key : keys) {
                Expect.that(timings.containsKey(key), "the timings are " + timings.keySet(), key + " among them");
            }
            timings.forEach((key, value) -> Expect.that(
                    Double.isFinite(value) && value >= 0, key + " is " + value, "a finite figure, 0 or more"));
            int reset = run.ended().length;
            Expect.equal("reset_done_count", timings.getOrDefault("reset_done_count", -1.0), (double) reset);
            if (reset > 0) continue;
            stepsWithoutReset++;
            for (String key : RESET_KEYS) {
                Expect.equal("in a step with no reset, " + key, timings.getOrDefault(key, -1.0), 0.0);
            }
        }
        if (stepsWithoutReset == 0) throw new SkipException("some row ended in every step");
        return run.stepsTaken + " steps, with and without resets";
    }

    /** Statement 37: diagnostics can be written as JSON, change nothing and never throw. */
    static String diagnostics(CheckContext context) {
        ShardRun run = context.open();
        expectJson("diagnostics", run.env.diagnostics(), 0);
        run.play(2);
        Map<String, Object> own = run.env.diagnostics();
        expectJson("diagnostics", own, 0);
        Object type = own.get("backend_type");
        Expect.that(type instanceof String name && !name.isBlank(), "backend_type is " + type, "a name");
        run.spy.inject(new Tap() {
            @Override
            public void probing() {
                throw HookSpy.injectedFailure();
            }
        });
        Map<String, Object> broken = run.env.diagnostics();
        Expect.equal("with a probe that throws, available", String.valueOf(broken.get("available")), "false");
        Expect.equal(
                "with a probe that throws, unavailable_reason",
                String.valueOf(broken.get("unavailable_reason")),
                "IllegalStateException: " + HookSpy.injectedFailure().getMessage());
        context.assumeRepeatable();
        run.expectUndisturbed("after its diagnostics were asked for");
        return "before and after stepping, and with a probe that throws";
    }

    private static void expectJson(String path, @Nullable Object value, int depth) {
        Expect.that(depth < MAX_DEPTH, "the diagnostics are nested " + MAX_DEPTH + " deep", "no cycle");
        if (value instanceof Number number) {
            Expect.that(Double.isFinite(number.doubleValue()), path + " is " + number, "a finite number");
        } else if (value instanceof List<?> list) {
            list.forEach(item -> expectJson(path + "[]", item, depth + 1));
        } else if (value instanceof Map<?, ?> map) {
            map.forEach((key, item) -> {
                Expect.that(key instanceof String, path + " has the key " + key, "strings as keys");
                expectJson(path + "." + key, item, depth + 1);
            });
        } else if (!(value == null || value instanceof String || value instanceof Boolean)) {
            String type = value.getClass().getName();
            throw new ViolationException(path + " is a " + type, "a string, number, boolean, list or map");
        }
    }
}
