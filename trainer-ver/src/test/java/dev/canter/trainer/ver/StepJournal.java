package dev.canter.trainer.ver;

import dev.canter.env.Action;
import dev.canter.env.Env;
import dev.canter.env.Outcome;
import dev.canter.env.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** What really happened in a scenario's environments, which dawdle and end their episodes at random. */
final class StepJournal {
    /** A step, taken {@code age} steps into its episode. */
    record Entry(int age, float action, float reward, Outcome outcome) {
        int nextAge() {
            return outcome == Outcome.RUNNING ? age + 1 : 0;
        }
    }

    private final Scenario scenario;
    private final List<List<Entry>> byRow = new ArrayList<>();

    StepJournal(Scenario scenario) {
        this.scenario = scenario;
        for (int row = 0; row < scenario.rows(); row++) byRow.add(Collections.synchronizedList(new ArrayList<>()));
    }

    List<Entry> row(int row) {
        return byRow.get(row);
    }

    Env newEnv() {
        return new NumberedEnv() {
            @Override
            public void step(Action action, Step step) {
                if (step.random().nextInt(3) == 0 || row == 1) {
                    LockSupport.parkNanos(step.random().nextInt(row == 1 ? 2_000_000 : 100_000));
                }
                float reward = action.continuous() + number % 3;
                step.reward(reward);
                row(row).add(new Entry(age, action.continuous(), reward, end(step, age + 1)));
                number++;
                age++;
            }
        };
    }

    private Outcome end(Step step, int length) {
        int die = step.random().nextInt(10);
        if (die == 0 && scenario.drops()) {
            step.drop("bad luck");
            return Outcome.DROPPED;
        }
        if (die == 1) {
            step.terminate();
            return Outcome.TERMINATED;
        }
        return length == scenario.timeLimit() ? Outcome.TRUNCATED : Outcome.RUNNING;
    }
}
