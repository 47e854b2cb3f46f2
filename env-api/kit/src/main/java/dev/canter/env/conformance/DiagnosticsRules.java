package dev.canter.env.conformance;

import dev.canter.env.Step;
import dev.canter.env.Tap;
import dev.canter.env.sim.SimEnv;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an environment tells about itself. */
final class DiagnosticsRules {
    private static final int DEEPEST = 32;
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

    static final List<Rule> RULES = List.of(
            new Rule(
                    23,
                    "Timings",
                    "Every timing is there and finite after each step, the rows that were reset are counted, and a"
                            + " step without a reset has 0 for those.",
                    "Have a SimBackend of your own return finite timings, none below 0.",
                    DiagnosticsRules::timings),
            new Rule(
                    37,
                    "Diagnostics",
                    "Diagnostics can be written as JSON, change nothing and never throw, even where the simulator's"
                            + " probe does.",
                    "Only read in probe() and diagnostics(), and give backendType() a name.",
                    DiagnosticsRules::diagnostics));

    private DiagnosticsRules() {}

    private static String timings(CheckContext trial) {
        Run run = trial.open();
        int quiet = 0;
        while (run.tick < 6 || (quiet == 0 && run.tick < trial.steps())) {
            run.stepEnding(Step::terminate, run.tick % 3 == 1 ? new int[] {0, 2} : new int[0]);
            Map<String, Double> figures = run.env.timings().asMap();
            for (String key :
                    Stream.concat(STEP_KEYS.stream(), RESET_KEYS.stream()).toList()) {
                Expect.that(figures.containsKey(key), "the timings are " + figures.keySet(), key + " among them");
            }
            if (run.env instanceof SimEnv sim) {
                for (String part : sim.backend().timings().asMap().keySet()) {
                    Expect.that(
                            figures.containsKey("backend_" + part),
                            "the timings are " + figures.keySet(),
                            "backend_" + part + " among them");
                }
            }
            figures.forEach((key, value) -> Expect.that(
                    Double.isFinite(value) && value >= 0, key + " is " + value, "a finite figure, 0 or more"));
            int reset = run.ended().length;
            Expect.equal("reset_done_count", figures.getOrDefault("reset_done_count", -1.0), (double) reset);
            if (reset > 0) continue;
            quiet++;
            for (String key : RESET_KEYS) {
                Expect.equal("in a step with no reset, " + key, figures.getOrDefault(key, -1.0), 0.0);
            }
        }
        if (quiet == 0) throw new Skip("some row ended in every step");
        return run.tick + " steps, with and without resets";
    }

    private static String diagnostics(CheckContext trial) {
        Run run = trial.open();
        requireJson("diagnostics", run.env.diagnostics(), 0);
        run.play(2);
        Map<String, Object> own = run.env.diagnostics();
        requireJson("diagnostics", own, 0);
        Expect.that(
                own.get("backend_type") instanceof String type && !type.isBlank(),
                "backend_type is " + own.get("backend_type"),
                "a name");
        run.spy.inject(new Tap() {
            @Override
            public void probing() {
                throw Spy.plantedFailure();
            }
        });
        Map<String, Object> broken = run.env.diagnostics();
        Expect.equal("with a probe that throws, available", String.valueOf(broken.get("available")), "false");
        Expect.equal(
                "with a probe that throws, unavailable_reason",
                String.valueOf(broken.get("unavailable_reason")),
                "IllegalStateException: " + Spy.plantedFailure().getMessage());
        trial.needsTwins();
        Run twin = trial.open();
        twin.play(2);
        Expect.same("after its diagnostics were asked for", run.play(3), twin.play(3));
        return "before and after stepping, and with a probe that throws";
    }

    private static void requireJson(String path, @Nullable Object value, int depth) {
        Expect.that(depth < DEEPEST, "the diagnostics are nested " + DEEPEST + " deep", "no cycle");
        switch (value) {
            case null -> {}
            case String _, Boolean _ -> {}
            case Number number ->
                Expect.that(Double.isFinite(number.doubleValue()), path + " is " + number, "a finite number");
            case List<?> list -> list.forEach(item -> requireJson(path + "[]", item, depth + 1));
            case Map<?, ?> map ->
                map.forEach((key, item) -> {
                    Expect.that(key instanceof String, path + " has the key " + key, "strings as keys");
                    requireJson(path + "." + key, item, depth + 1);
                });
            default ->
                throw new Violation(
                        path + " is a " + value.getClass().getName(), "a string, number, boolean, list or map");
        }
    }
}
