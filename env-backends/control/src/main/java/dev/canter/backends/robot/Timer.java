package dev.canter.backends.robot;

import dev.canter.backends.robot.terms.Range;
import dev.canter.env.robot.RowArray;
import java.util.List;
import java.util.random.RandomGenerator;

/** Runs out again and again, each time after a drawn number of seconds and at least one step. */
record Timer(RowArray stepsLeft, Range seconds, double dt) {
    Timer(RobotContext rig, String entry, List<Double> interval) {
        this(rig.store.zeros("timer." + entry, 1), Range.of("interval", interval), rig.dt);
    }

    void start(int row, RandomGenerator random) {
        stepsLeft.set(row, 0, Math.rint(seconds.draw(random) / dt));
    }

    /** Counts a step, and tells whether that was the last. If so it starts again. */
    boolean tick(int row, RandomGenerator random) {
        stepsLeft.add(row, 0, -1);
        if (stepsLeft.get(row, 0) > 0) return false;
        start(row, random);
        return true;
    }
}
