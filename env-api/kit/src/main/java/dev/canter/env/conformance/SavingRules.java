package dev.canter.env.conformance;

import static dev.canter.env.conformance.CheckContext.ROWS;

import dev.canter.env.EnvOptions;
import dev.canter.env.Shard;
import dev.canter.env.TrainingState;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Checks that a shard's training state can be exported, and that a run resumes from it. */
final class SavingRules {
    private SavingRules() {}

    /** Statement 38: a saved run continues bit for bit, and a state that is damaged or does not fit is refused. */
    static String trainingState(CheckContext context) {
        context.assumeRepeatable();
        expectMapRoundTrip(context);
        ShardRun run = context.open();
        if (!run.env.canSaveState()) {
            expectStepCounterResumes(context, run);
            throw new SkipException(
                    "the environment is not Saveable, so a resume keeps only the step counter and starts new episodes");
        }
        int saves = expectResumes(context, context.options(), context.runLengthPastEndings())
                + expectResumes(context, context.shortEpisodes(), context.runLength());
        expectBadStatesRefused(run);
        context.assumeEndingInRuns();
        return "resumed from " + saves + " places";
    }

    private static void expectMapRoundTrip(CheckContext context) {
        ShardRun run = context.open();
        run.play(1);
        TrainingState state = run.env.exportState();
        boolean survives = TrainingState.fromMap(state.toMap()).equals(state);
        Expect.that(survives, "a state differs after toMap and fromMap", "the same");
        List<Consumer<Map<String, Object>>> corruptions = List.of(
                map -> map.put("extra", 1),
                map -> map.remove("step_counter"),
                map -> map.put("version", 3),
                map -> map.put("step_counter", -1),
                map -> map.put("step_counter", 1.5),
                map -> map.put("step_counter", true));
        for (Consumer<Map<String, Object>> corruption : corruptions) {
            Map<String, Object> map = new TreeMap<>(state.toMap());
            map.replace("rows", List.of("AA=="));
            corruption.accept(map);
            Expect.illegalArgument("the state " + map, () -> TrainingState.fromMap(map));
        }
    }

    private static void expectStepCounterResumes(CheckContext context, ShardRun run) {
        run.play(3);
        ShardRun resumed = context.open();
        resumed.env.importState(run.env.exportState());
        Expect.equal("the step counter after a resume", resumed.env.stepCounter(), 3L);
        resumed.play(3);

        var withRows = new TrainingState(1, List.of(new byte[1]));
        Expect.illegalArgument("a state with rows that cannot be loaded", () -> resumed.env.importState(withRows));
        Expect.equal("the step counter after refused states", resumed.env.stepCounter(), 6L);
    }

    /** Saves a run at several steps and resumes from each. Returns how many saves there were. */
    private static int expectResumes(CheckContext context, EnvOptions options, int steps) {
        List<RowReading> unbroken = context.open(options).playAndClose(steps);
        ShardRun saving = context.open(options);
        Map<Integer, TrainingState> saved = new TreeMap<>();
        List<Integer> saveAt = List.of(2, steps / 2, steps - 5, steps - 4);
        List<RowReading> trace = saving.play(steps, () -> {
            if (saveAt.contains(saving.stepsTaken)) saved.put(saving.stepsTaken, saving.env.exportState());
        });
        Expect.same("in a run that saves its state on the way", trace, unbroken);
        saved.forEach((step, state) -> {
            List<RowReading> rest = unbroken.stream()
                    .filter(reading -> reading.stepsTaken > step)
                    .toList();
            // Both the used shard and a new one are tried, as a field that load() misses may by chance have the right
            // value in one of them.
            Expect.same("after going back to step " + step, resume(saving, state, steps), rest);
            ShardRun last = context.open(context.underTest(), new Shard(1, ROWS - 1, options));
            var part = new TrainingState(state.stepCounter(), state.rows().subList(1, ROWS));
            List<RowReading> resumed = resume(last, part, steps);
            Expect.sameExceptRow(0, "after a resume from step " + step + " in a new shard", resumed, rest);
        });
        return saved.size();
    }

    private static List<RowReading> resume(ShardRun run, TrainingState state, int until) {
        run.env.importState(state);
        Expect.equal("the step counter after a resume", run.env.stepCounter(), state.stepCounter());
        run.stepsTaken = Math.toIntExact(state.stepCounter());
        List<RowReading> trace = run.play(until - run.stepsTaken);
        return trace.subList(run.env.rows(), trace.size());
    }

    private static void expectBadStatesRefused(ShardRun run) {
        run.play(1);
        List<byte[]> rows = run.env.exportState().rows();
        run.play(1);
        byte[] damaged = rows.get(2).clone();
        damaged[damaged.length / 2] ^= 1;
        Map.of(
                        "a state with a damaged row", List.of(rows.get(0), rows.get(1), damaged),
                        "a state that lacks a row", rows.subList(0, 2),
                        "a state with a row too many", List.of(rows.get(0), rows.get(1), rows.get(2), rows.get(2)),
                        "a state with its rows out of order", List.of(rows.get(2), rows.get(1), rows.get(0)))
                .forEach((what, bad) ->
                        Expect.illegalArgument(what, () -> run.env.importState(new TrainingState(1, bad))));

        Expect.equal("the step counter after refused states", run.env.stepCounter(), 2L);
        run.expectUndisturbed("after refused states");
    }
}
