package dev.canter.backends.robot;

import dev.canter.env.Step;
import dev.canter.env.robot.RowArray;
import dev.canter.env.sim.StepLog;
import java.util.Arrays;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** What ends a task's episodes, beside the time limit. */
final class Terminations {
    private static final String SURVIVED = "survived";

    private final Ending[] endings;
    private final RowArray failed;
    private final boolean finiteHorizon;

    /** Whether each ending holds for the row last judged. */
    private final boolean[] holds;

    private final int[] figures;

    private record Ending(String name, String metric, IntPredicate test, boolean timeOut) {}

    Terminations(RobotContext rig, Map<String, Entry.Termination> entries, boolean finiteHorizon) {
        this.finiteHorizon = finiteHorizon;
        endings = Entry.build(
                        "terminations",
                        entries,
                        (name, entry) -> new Ending(
                                name,
                                "termination/" + name,
                                entry.term().build(rig.robot("terminations." + name, entry.term())),
                                entry.timeOut()))
                .toArray(Ending[]::new);
        failed = rig.failed;
        holds = new boolean[endings.length];
        figures = new int[endings.length];
    }

    Stream<String> metrics() {
        return endings.length == 0
                ? Stream.empty()
                : Stream.concat(Stream.of(SURVIVED), Arrays.stream(endings).map(Ending::metric));
    }

    void declare(StepLog log) {
        Arrays.setAll(figures, i -> log.sum("Episode_Termination/" + endings[i].name));
    }

    /** Returns whether any ends the episode. */
    boolean judge(int row, Step step) {
        boolean any = false;
        for (int i = 0; i < endings.length; i++) {
            holds[i] = endings[i].test.test(row);
            if (!holds[i]) continue;
            any = true;
            if (!endings[i].timeOut) failed.set(row, 0, 1);
            if (endings[i].timeOut && !finiteHorizon) {
                step.truncate();
            } else {
                step.terminate();
            }
        }
        return any;
    }

    /** For the row last judged, whose episode is over. */
    void report(int row, Step step, StepLog log) {
        if (endings.length > 0) step.metric(SURVIVED, 1 - failed.get(row, 0));
        for (int i = 0; i < endings.length; i++) {
            step.metric(endings[i].metric, holds[i] ? 1 : 0);
            log.add(figures[i], holds[i] ? 1 : 0);
        }
    }
}
