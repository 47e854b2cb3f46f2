package dev.canter.backends.robot.terms;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Problems;
import dev.canter.env.robot.Robot;
import java.util.List;

/** When each foot of a gait should be in the air. */
record GaitSchedule(Robot robot, List<Double> phases, double frequency, double swing) {
    static void check(List<Double> phases, double frequency, double swing) {
        new Problems()
                .require(phases.stream().allMatch(phase -> phase >= 0 && phase <= 1), "phases", phases, "from 0 to 1")
                .positive("frequency", frequency)
                .require(swing > 0 && swing < 1, "swing", swing, "above 0 and below 1")
                .throwIfAny();
    }

    static GaitSchedule of(Robot robot, int feet, List<Double> phases, double frequency, double swing) {
        if (phases.size() == feet) return new GaitSchedule(robot, phases, frequency, swing);
        throw new BadInputException(
                "it selects " + feet + " feet, but has " + phases.size() + " phases: give one each");
    }

    /** From 0 to 1 through a foot's swing, and more while it should stand. */
    double progress(int row, int foot) {
        double turns = robot.seconds(row) * frequency + phases.get(foot);
        return (turns - Math.floor(turns)) / swing;
    }
}
