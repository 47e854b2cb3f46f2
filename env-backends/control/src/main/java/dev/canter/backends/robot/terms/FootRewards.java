package dev.canter.backends.robot.terms;

import static dev.canter.backends.robot.terms.Measures.square;

import dev.canter.common.internal.Trig;
import dev.canter.config.Setting;
import dev.canter.env.robot.ObservationTerm;
import dev.canter.env.robot.RewardTerm;
import dev.canter.env.robot.Robot;
import dev.canter.env.robot.RowArray;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** Rewards that shape a gait, and measures of it. */
public final class FootRewards {
    private FootRewards() {}

    /** For each foot that lands, the seconds of its flight less `threshold`. */
    public record AirTime(
            @Setting(Setting.REQUIRED) List<String> feet,
            @Setting("0.25") double threshold) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            RowArray airTime = robot.airTime();
            int[] bodies = Selections.touchingBodies(robot, feet);
            RowArray before = robot.memory("air_time", bodies.length);
            return row -> {
                double sum = 0;
                for (int i = 0; i < bodies.length; i++) {
                    double now = airTime.get(row, bodies[i]);
                    if (now == 0 && before.get(row, i) > 0) sum += before.get(row, i) - threshold;
                    before.set(row, i, now);
                }
                return sum;
            };
        }
    }

    /** The sum of the squared level speeds of the feet that touch something. */
    public record FootSlip(@Setting(Setting.REQUIRED) List<String> feet) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            RowArray airTime = robot.airTime();
            RowArray velocities = robot.bodyVelocities();
            int[] bodies = Selections.touchingBodies(robot, feet);
            return row -> {
                double sum = 0;
                for (int body : bodies) {
                    if (airTime.get(row, body) > 0) continue;
                    sum += square(velocities.get(row, 3 * body)) + square(velocities.get(row, 3 * body + 1));
                }
                return sum;
            };
        }
    }

    /**
     * The share of feet that keep to a beat: in the air for the first `swing` of each turn of the `clock`, shifted by
     * their `phases`, and down for the rest.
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
            RowArray airTime = robot.airTime();
            int[] bodies = Selections.touchingBodies(robot, feet);
            GaitSchedule beat = GaitSchedule.of(robot, bodies.length, phases, frequency, swing);
            return row -> {
                double inTime = 0;
                for (int i = 0; i < bodies.length; i++) {
                    if ((airTime.get(row, bodies[i]) > 0) == (beat.progress(row, i) < 1)) inTime++;
                }
                return inTime / bodies.length;
            };
        }
    }

    /**
     * The mean of exp(-(error / `std`)²) of the feet's heights, which on that beat should arch from `ground` up by
     * `lift`.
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
            Measures.requirePositive("std", std);
        }

        @Override
        public IntToDoubleFunction build(Robot robot) {
            RowArray positions = robot.bodyPositions();
            int[] bodies = robot.parts().bodies(feet);
            GaitSchedule beat = GaitSchedule.of(robot, bodies.length, phases, frequency, swing);
            return row -> {
                double sum = 0;
                for (int i = 0; i < bodies.length; i++) {
                    double progress = beat.progress(row, i);
                    double wanted = ground + (progress < 1 ? lift * Trig.sin(Math.PI * progress) : 0);
                    sum += Measures.closeness(positions.get(row, 3 * bodies[i] + 2) - wanted, std);
                }
                return sum / bodies.length;
            };
        }
    }

    /** The mean over the feet of the seconds that their last whole flight took. */
    public record SwingTime(@Setting(Setting.REQUIRED) List<String> feet) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            return peakOfLastFlight(robot, feet, robot.airTime()::get);
        }
    }

    /** The mean over the feet of the greatest height above `ground` in their last whole flight. */
    public record SwingHeight(
            @Setting(Setting.REQUIRED) List<String> feet,
            @Setting("0") double ground) implements RewardTerm {
        @Override
        public IntToDoubleFunction build(Robot robot) {
            RowArray positions = robot.bodyPositions();
            return peakOfLastFlight(robot, feet, (row, body) -> positions.get(row, 3 * body + 2) - ground);
        }
    }

    private static IntToDoubleFunction peakOfLastFlight(Robot robot, List<String> feet, ObservationTerm.Reader ofBody) {
        RowArray airTime = robot.airTime();
        int[] bodies = Selections.touchingBodies(robot, feet);
        RowArray peak = robot.memory("peak", bodies.length);
        RowArray last = robot.memory("last", bodies.length);
        return row -> {
            double sum = 0;
            for (int i = 0; i < bodies.length; i++) {
                if (airTime.get(row, bodies[i]) > 0) {
                    peak.set(row, i, Math.max(peak.get(row, i), ofBody.value(row, bodies[i])));
                } else if (peak.get(row, i) > 0) {
                    last.set(row, i, peak.get(row, i));
                    peak.set(row, i, 0);
                }
                sum += last.get(row, i);
            }
            return sum / bodies.length;
        };
    }
}
