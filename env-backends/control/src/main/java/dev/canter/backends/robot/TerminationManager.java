package dev.canter.backends.robot;

import dev.canter.env.Step;
import dev.canter.env.robot.RowArray;
import dev.canter.env.sim.StepLog;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Runs the entries of {@code env.terminations}, which end an episode before its time limit. */
final class TerminationManager {
    static final String SURVIVED = "survived";

    private final Condition[] conditions;
    private final RowArray failed;
    private final boolean finiteHorizon;
    private final int[] logIds;

    /** Whether each condition was met in the last call of {@link #step}. */
    private final boolean[] met;

    private record Condition(String name, String metric, IntPredicate test, boolean timeOut) {}

    TerminationManager(RobotContext context, Map<String, TermEntry.Termination> entries, boolean finiteHorizon) {
        this.finiteHorizon = finiteHorizon;
        conditions = context.build("terminations", entries, TerminationManager::condition)
                .toArray(Condition[]::new);
        failed = context.failed;
        met = new boolean[conditions.length];
        logIds = new int[conditions.length];
    }

    private static Condition condition(TermEntry.Termination entry, RobotView robot) {
        return new Condition(
                robot.name(), "termination/" + robot.name(), entry.term().build(robot), entry.timeOut());
    }

    List<String> metricNames() {
        if (conditions.length == 0) return List.of();
        return Stream.concat(Stream.of(SURVIVED), Arrays.stream(conditions).map(Condition::metric))
                .toList();
    }

    void register(StepLog log) {
        Arrays.setAll(logIds, i -> log.sum("Episode_Termination/" + conditions[i].name));
    }

    /** Tests all conditions after a row's step, and returns whether any ends the episode. */
    boolean step(int row, Step step) {
        boolean any = false;
        for (int i = 0; i < conditions.length; i++) {
            met[i] = conditions[i].test.test(row);
            if (!met[i]) continue;
            any = true;
            if (!conditions[i].timeOut) failed.set(row, 0, 1);
            if (conditions[i].timeOut && !finiteHorizon) {
                step.truncate();
            } else {
                step.terminate();
            }
        }
        return any;
    }

    /** Reports what ended a row's episode. It must directly follow that row's {@link #step}. */
    void reportEpisode(int row, Step step, StepLog log) {
        if (conditions.length > 0) step.metric(SURVIVED, 1 - failed.get(row, 0));
        for (int i = 0; i < conditions.length; i++) {
            step.metric(conditions[i].metric, met[i] ? 1 : 0);
            log.add(logIds[i], met[i] ? 1 : 0);
        }
    }
}
