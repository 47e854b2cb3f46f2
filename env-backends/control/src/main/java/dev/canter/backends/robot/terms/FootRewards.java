package dev.canter.backends.robot.terms;

import static dev.canter.backends.robot.terms.TermFunctions.square;

import dev.canter.config.Setting;
import dev.canter.env.math.Trig;
import dev.canter.env.robot.ObservationTerm.Reader;
import dev.canter.env.robot.ObservationTerm.Signal;
import dev.canter.env.robot.RewardTerm;
import dev.canter.env.robot.Robot;
import dev.canter.env.robot.RowArray;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** The built-in reward terms that shape or measure a gait. A foot's swing is the time that it spends in the air. */
public final class FootRewards {
    private FootRewards() {}

    /** For each foot that lands in this step, the seconds that it was in the air minus `threshold`. */
    public record AirTime(
            @Setting(Setting.REQUIRED) List<String> feet,
            @Setting("0.25") double threshold) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            Signal airTime = new ObservationTerms.AirTime(feet).build(robot);
            RowArray previous = robot.memory("air_time", airTime.width());
            return TermFunctions.sum(airTime.width(), (row, foot) -> {
                double before = previous.get(row, foot);
                double now = airTime.reader().value(row, foot);
                previous.set(row, foot, now);
                return now == 0 && before > 0 ? before - threshold : 0;
            });
        }
    }

    /** The sum of the squared horizontal speeds of the feet that touch something. */
    public record FootSlip(@Setting(Setting.REQUIRED) List<String> feet) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            RowArray airTime = robot.airTime();
            RowArray velocities = robot.bodyVelocities();
            int[] bodies = Selections.touchingBodies(robot, feet);
            return TermFunctions.sum(bodies.length, (row, foot) -> {
                if (airTime.get(row, bodies[foot]) > 0) return 0;
                return square(velocities.get(row, 3 * bodies[foot]))
                        + square(velocities.get(row, 3 * bodies[foot] + 1));
            });
        }
    }

    /**
     * The fraction of the feet that follow a gait of `frequency` cycles a second. A foot should be in the air for the
     * first fraction `swing` of its cycle, and on the ground for the rest. `phases` offsets each foot's cycle.
     */
    public record GaitContact(
            @Setting(Setting.REQUIRED) List<String> feet,
            @Setting(Setting.REQUIRED) List<Double> phases,
            @Setting("2") double frequency,
            @Setting("0.5") double swing)
            implements RewardTerm {
        public GaitContact {
            GaitSchedule.check(phases, frequency, swing);
        }

        @Override
        public IntToDoubleFunction build(Robot robot) {
            Signal airTime = new ObservationTerms.AirTime(feet).build(robot);
            GaitSchedule gait = GaitSchedule.of(robot, airTime.width(), phases, frequency, swing);
            return TermFunctions.mean(airTime.width(), (row, foot) -> {
                boolean inAir = airTime.reader().value(row, foot) > 0;
                return inAir == (gait.swingProgress(row, foot) < 1) ? 1 : 0;
            });
        }
    }

    /**
     * The mean over the feet of exp(-(height error / `std`)²), for a gait as in `gait_contact`. During its swing, a
     * foot should rise from `ground` by `lift` and come down again, on half a sine wave.
     */
    public record GaitHeight(
            @Setting(Setting.REQUIRED) List<String> feet,
            @Setting(Setting.REQUIRED) List<Double> phases,
            @Setting("2") double frequency,
            @Setting("0.5") double swing,
            @Setting("0") double ground,
            @Setting("0.08") double lift,
            @Setting("0.04") double std)
            implements RewardTerm {
        public GaitHeight {
            GaitSchedule.check(phases, frequency, swing);
            TermFunctions.requirePositive("std", std);
        }

        @Override
        public IntToDoubleFunction build(Robot robot) {
            Signal heights = new ObservationTerms.Height(feet).build(robot);
            GaitSchedule gait = GaitSchedule.of(robot, heights.width(), phases, frequency, swing);
            return TermFunctions.mean(heights.width(), (row, foot) -> {
                double progress = gait.swingProgress(row, foot);
                double wanted = ground + (progress < 1 ? lift * Trig.sin(Math.PI * progress) : 0);
                return TermFunctions.gaussian(heights.reader().value(row, foot) - wanted, std);
            });
        }
    }

    /** The mean over the feet of the seconds that their last completed swing took. */
    public record SwingTime(@Setting(Setting.REQUIRED) List<String> feet) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            return peakOfLastSwing(robot, feet, robot.airTime()::get);
        }
    }

    /** The mean over the feet of the greatest height above `ground` in their last completed swing. */
    public record SwingHeight(
            @Setting(Setting.REQUIRED) List<String> feet,
            @Setting("0") double ground) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            RowArray positions = robot.bodyPositions();
            return peakOfLastSwing(robot, feet, (row, body) -> positions.get(row, 3 * body + 2) - ground);
        }
    }

    /** The mean over the feet of the greatest value that {@code ofBody} had during their last completed swing. */
    private static IntToDoubleFunction peakOfLastSwing(Robot robot, List<String> feet, Reader ofBody) {
        RowArray airTime = robot.airTime();
        int[] bodies = Selections.touchingBodies(robot, feet);
        RowArray peak = robot.memory("peak", bodies.length);
        RowArray last = robot.memory("last", bodies.length);
        return TermFunctions.mean(bodies.length, (row, foot) -> {
            if (airTime.get(row, bodies[foot]) > 0) {
                peak.set(row, foot, Math.max(peak.get(row, foot), ofBody.value(row, bodies[foot])));
            } else if (peak.get(row, foot) > 0) {
                last.set(row, foot, peak.get(row, foot));
                peak.set(row, foot, 0);
            }
            return last.get(row, foot);
        });
    }
}
