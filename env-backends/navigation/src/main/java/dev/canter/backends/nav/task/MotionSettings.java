package dev.canter.backends.nav.task;

import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;
import dev.canter.env.space.ActionSpace;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The {@code env.motion.*} settings: the agent's actions, and how far they move it. */
public record MotionSettings(
        @Setting(
                value = "[stop, move_forward, turn_left, turn_right]",
                fixed = true,
                doc = "The actions, in the order of their numbers.")
        List<Move> actions,

        @Setting(value = "0.25", doc = "The length of a step in metres.")
        double forwardStepSize,

        @Setting(value = "10", doc = "The degrees of a turn.")
        double turnAngle,

        @Setting(value = "15", doc = "The degrees of a look up or down.")
        double tiltAngle,

        @Setting(value = "true", doc = "Whether a blocked step slides along the obstacle.")
        boolean allowSliding,

        @Setting(Setting.NESTED) Velocity velocity) {

    private static final double LONGEST_STEP = 5;

    /** An action, under Habitat's name. */
    public enum Move {
        STOP,
        MOVE_FORWARD,
        TURN_LEFT,
        TURN_RIGHT,
        LOOK_UP,
        LOOK_DOWN,
        /** Two continuous values, in place of all others. */
        VELOCITY_CONTROL
    }

    /** What the two values of {@code velocity_control} mean. */
    public record Velocity(
            @Setting(value = "[0, 0.25]", doc = "The forward speeds in m/s for the actions -1 and 1.")
            List<Double> linVelRange,

            @Setting(value = "[-10, 10]", doc = "The rates of turning left, in degrees a second.")
            List<Double> angVelRange,

            @Setting(value = "1", doc = "The duration of a step in seconds.")
            double timeStep,

            @Setting(value = "0.025", doc = "The agent stops if it is below this speed and min_abs_ang_speed.")
            double minAbsLinSpeed,

            @Setting(value = "1", doc = "The turning rate for a stop, in degrees a second.")
            double minAbsAngSpeed) {

        public Velocity {
            String range = "two finite numbers";
            new Problems()
                    .require(isRange(linVelRange), "env.motion.velocity.lin_vel_range", linVelRange, range)
                    .require(isRange(angVelRange), "env.motion.velocity.ang_vel_range", angVelRange, range)
                    .positive("env.motion.velocity.time_step", timeStep)
                    .throwIfAny();
        }

        double longestStep() {
            return timeStep * Math.max(Math.abs(linVelRange.getFirst()), Math.abs(linVelRange.getLast()));
        }

        private static boolean isRange(List<Double> ends) {
            return ends.size() == 2 && ends.stream().allMatch(Double::isFinite);
        }
    }

    public MotionSettings {
        actions = List.copyOf(actions);
        boolean usable = actions.contains(Move.VELOCITY_CONTROL) ? actions.size() == 1 : actions.contains(Move.STOP);
        String degrees = "above 0, and at most 180";
        new Problems()
                .require(
                        usable && Set.copyOf(actions).size() == actions.size(),
                        "env.motion.actions",
                        actions.toString().toLowerCase(Locale.ROOT),
                        "different actions with stop among them, or velocity_control alone")
                .require(
                        forwardStepSize > 0 && forwardStepSize <= LONGEST_STEP,
                        "env.motion.forward_step_size",
                        forwardStepSize,
                        "above 0, and at most 5")
                .require(
                        velocity.longestStep() <= LONGEST_STEP,
                        "env.motion.velocity.lin_vel_range",
                        velocity.linVelRange(),
                        "such that a step is at most 5 m")
                .require(turnAngle > 0 && turnAngle <= 180, "env.motion.turn_angle", turnAngle, degrees)
                .require(tiltAngle > 0 && tiltAngle <= 180, "env.motion.tilt_angle", tiltAngle, degrees)
                .throwIfAny();
    }

    boolean isContinuous() {
        return actions.getFirst() == Move.VELOCITY_CONTROL;
    }

    ActionSpace space() {
        return isContinuous() ? ActionSpace.continuous(2, -1, 1) : ActionSpace.discrete(actions.size());
    }
}
