package dev.canter.backends.robot.terms;

import dev.canter.common.BadInputException;
import dev.canter.common.validation.Problems;
import dev.canter.env.robot.Robot;
import java.util.List;

/**
 * When each foot of a periodic gait should be in the air, for the terms of {@link FootRewards}.
 *
 * @param phases each foot's offset, as a fraction of the cycle
 * @param swing the fraction of the cycle that a foot spends in the air
 */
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

    /** Rises from 0 to 1 while a foot should be in the air, and is above 1 while it should be on the ground. */
    double swingProgress(int row, int foot) {
        double cycles = robot.seconds(row) * frequency + phases.get(foot);
        return (cycles - Math.floor(cycles)) / swing;
    }
}
