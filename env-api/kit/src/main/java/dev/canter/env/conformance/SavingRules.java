package dev.canter.env.conformance;

import dev.canter.env.EnvOptions;
import dev.canter.env.Shard;
import dev.canter.env.TrainingState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Stopping a run, and going on with it elsewhere. */
final class SavingRules {
    static final List<Rule> RULES = List.of(new Rule(
            38,
            "Training state",
            "A saved run goes on bit for bit, in any split into shards, and a state that is damaged or does not fit is"
                    + " refused with nothing changed.",
            "Write in save every field that step, observe or reset reads later, at full precision, and read them back"
                    + " in the same order. Saving must change nothing.",
            SavingRules::trainingState));

    private SavingRules() {}

    private static String trainingState(CheckContext trial) {
        trial.needsTwins();
        writtenForm(trial);
        Run run = trial.open();
        if (!run.env.canSaveState()) {
            counterSurvives(trial, run);
            throw new Skip(
                    "the environment is not Saveable, so a resume keeps only the step counter and starts new episodes");
        }
        int saves = resumes(trial, trial.options(), trial.stepsPastEndings())
                + resumes(trial, trial.shortEpisodes(), trial.steps());
        refusals(trial, run);
        trial.needsEndingInRuns();
        return "resumed from " + saves + " places";
    }

    private static void writtenForm(CheckContext trial) {
        Run run = trial.open();
        run.play(1);
        TrainingState state = run.env.exportState();
        Expect.that(
                TrainingState.fromMap(state.toMap()).equals(state),
                "a state is another after toMap and fromMap",
                "the same");
        List<Consumer<Map<String, Object>>> spoilers = List.of(
                map -> map.put("extra", 1),
                map -> map.remove("step_counter"),
                map -> map.put("version", 3),
                map -> map.put("step_counter", -1),
                map -> map.put("step_counter", 1.5),
                map -> map.put("step_counter", true));
        for (Consumer<Map<String, Object>> spoiler : spoilers) {
            Map<String, Object> map = new TreeMap<>(state.toMap());
            map.replace("rows", List.of("AA=="));
            spoiler.accept(map);
            Expect.refusal(IllegalArgumentException.class, "the state " + map, () -> TrainingState.fromMap(map));
        }
    }

    private static void counterSurvives(CheckContext trial, Run run) {
        run.play(3);
        Run resumed = trial.open();
        resumed.env.importState(run.env.exportState());
        Expect.equal("the step counter after a resume", resumed.env.stepCounter(), 3L);
        resumed.play(3);

        Expect.refusal(
                IllegalArgumentException.class,
                "a state with rows that cannot be loaded",
                () -> resumed.env.importState(new TrainingState(1, List.of(new byte[1]))));
        Expect.equal("the step counter after refused states", resumed.env.stepCounter(), 6L);
    }

    private static int resumes(CheckContext trial, EnvOptions options, int steps) {
        List<Reading> unbroken = trial.open(options).finish(steps);
        Run saving = trial.open(options);
        Map<Integer, TrainingState> saved = new TreeMap<>();
        List<Reading> trace = new ArrayList<>(saving.observed());
        while (saving.tick < steps) {
            if (List.of(2, steps / 2, steps - 5, steps - 4).contains(saving.tick)) {
                saved.put(saving.tick, saving.env.exportState());
            }
            saving.step();
            trace.addAll(saving.read());
        }
        Expect.same("in a run that saves its state on the way", trace, unbroken);
        saved.forEach((tick, state) -> {
            List<Reading> rest =
                    unbroken.stream().filter(reading -> reading.tick > tick).toList();
            // A field that load misses has its first value in a new shard, and a later one in a shard that has played
            // on.
            Expect.same("after going back to step " + tick, resume(saving, state, steps), rest);
            Run last = trial.open(trial.subject(), new Shard(1, CheckContext.ROWS - 1, options));
            var part = new TrainingState(state.stepCounter(), state.rows().subList(1, CheckContext.ROWS));
            Expect.same(
                    "after a resume from step " + tick + " in a new shard",
                    resume(last, part, steps),
                    Reading.withoutRow(rest, 0));
        });
        return saved.size();
    }

    private static List<Reading> resume(Run run, TrainingState state, int until) {
        run.env.importState(state);
        Expect.equal("the step counter after a resume", run.env.stepCounter(), state.stepCounter());
        run.tick = Math.toIntExact(state.stepCounter());
        List<Reading> trace = run.play(until - run.tick);
        return trace.subList(run.env.rows(), trace.size());
    }

    private static void refusals(CheckContext trial, Run run) {
        run.play(1);
        List<byte[]> rows = run.env.exportState().rows();
        run.play(1);
        byte[] damaged = rows.getLast().clone();
        damaged[damaged.length / 2] ^= 1;
        Map.of(
                        "a state with a damaged row", List.of(rows.get(0), rows.get(1), damaged),
                        "a state that lacks a row", rows.subList(0, 2),
                        "a state with a row too many", List.of(rows.get(0), rows.get(1), rows.get(2), rows.get(2)),
                        "a state with its rows out of order", rows.reversed())
                .forEach((what, bad) -> Expect.refusal(
                        IllegalArgumentException.class, what, () -> run.env.importState(new TrainingState(1, bad))));

        Expect.equal("the step counter after refused states", run.env.stepCounter(), 2L);
        Run twin = trial.open();
        twin.play(2);
        Expect.same("after refused states", run.play(3), twin.play(3));
    }
}
