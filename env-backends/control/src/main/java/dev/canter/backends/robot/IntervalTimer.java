package dev.canter.backends.robot;

import dev.canter.backends.robot.terms.Range;
import dev.canter.env.robot.RowArray;
import java.util.List;
import java.util.random.RandomGenerator;

/** A repeating timer for each row. Each interval is drawn from a range of seconds, and lasts at least one step. */
record IntervalTimer(RowArray stepsLeft, Range seconds, double dt) {
    IntervalTimer(RobotView robot, List<Double> interval) {
        this(robot.context().store.zeros("timer." + robot.key(), 1), Range.of("interval", interval), robot.dt());
    }

    void start(int row, RandomGenerator random) {
        stepsLeft.set(row, 0, Math.rint(seconds.draw(random) / dt));
    }

    /** Counts one step, and returns whether the timer expired. If so, it starts the next interval. */
    boolean tick(int row, RandomGenerator random) {
        stepsLeft.add(row, 0, -1);
        if (stepsLeft.get(row, 0) > 0) return false;
        start(row, random);
        return true;
    }
}
