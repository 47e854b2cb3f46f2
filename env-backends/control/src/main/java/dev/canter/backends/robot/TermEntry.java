package dev.canter.backends.robot;

import dev.canter.backends.robot.terms.Range;
import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;
import dev.canter.env.robot.ActionTerm;
import dev.canter.env.robot.CommandTerm;
import dev.canter.env.robot.CurriculumTerm;
import dev.canter.env.robot.EventTerm;
import dev.canter.env.robot.ObservationTerm;
import dev.canter.env.robot.RewardTerm;
import dev.canter.env.robot.TerminationTerm;
import java.util.List;
import java.util.Locale;

/**
 * The settings of one named entry of a robot task, such as {@code env.rewards.torque}. They are the term, which has
 * settings of its own, and the settings that all terms of its kind share.
 */
public sealed interface TermEntry {
    String ENABLED = "False switches the entry off.";
    String TERM = "Which term it is.";

    Object term();

    boolean enabled();

    /** An entry of {@code env.actions}. */
    record Action(
            @Setting(value = Setting.NESTED, fixed = true, doc = TERM)
            ActionTerm term,

            @Setting(value = "true", fixed = true, doc = ENABLED)
            boolean enabled,

            @Setting(value = "10", doc = "Clips each value of the action to plus or minus this.")
            double clip)
            implements TermEntry {
        public Action {
            Problems.check(clip > 0, "clip", clip, "above 0");
        }
    }

    /** An entry of a group of {@code env.observations}. */
    record Observation(
            @Setting(value = Setting.NESTED, fixed = true, doc = TERM)
            ObservationTerm term,

            @Setting(value = "true", fixed = true, doc = ENABLED)
            boolean enabled,

            @Setting(value = "0", doc = "Adds uniform noise within plus and minus this.")
            double noise,

            @Setting(value = "inf", doc = "Then clips each value to plus or minus this.")
            double clip,

            @Setting(value = "1", fixed = true, doc = "Then multiplies by this.")
            double scale,

            @Setting(value = "1", fixed = true, doc = "How many steps are observed, oldest first.")
            int history)
            implements TermEntry {
        public Observation {
            new Problems()
                    .notNegative("noise", noise)
                    .require(clip > 0, "clip", clip, "above 0")
                    .require(Double.isFinite(scale), "scale", scale, "finite")
                    .require(history >= 1 && history <= 1000, "history", history, "from 1 to 1000")
                    .throwIfAny();
        }
    }

    /** An entry of {@code env.commands}. */
    record Command(
            @Setting(value = Setting.NESTED, doc = TERM) CommandTerm term,
            @Setting(value = "true", doc = ENABLED) boolean enabled,

            @Setting(value = "[10, 10]", doc = "The range of seconds until the command is drawn again.")
            List<Double> interval)
            implements TermEntry {
        public Command {
            Range.atLeast(0, "interval", interval);
        }
    }

    /** An entry of {@code env.rewards}. */
    record Reward(
            @Setting(value = Setting.NESTED, doc = TERM) RewardTerm term,
            @Setting(value = "true", doc = ENABLED) boolean enabled,

            @Setting(value = "1", doc = "Multiplies the term's value; negative for a penalty.")
            double weight)
            implements TermEntry {
        public Reward {
            Problems.check(Double.isFinite(weight), "weight", weight, "finite");
        }
    }

    /** An entry of {@code env.metrics}. */
    record Metric(
            @Setting(value = Setting.NESTED, doc = TERM) RewardTerm term,
            @Setting(value = "true", doc = ENABLED) boolean enabled)
            implements TermEntry {}

    /** An entry of {@code env.terminations}. */
    record Termination(
            @Setting(value = Setting.NESTED, doc = TERM) TerminationTerm term,
            @Setting(value = "true", doc = ENABLED) boolean enabled,

            @Setting(value = "false", doc = "Truncates the episode, like the time limit, and is not a failure.")
            boolean timeOut)
            implements TermEntry {}

    /** When an event is applied. {@code AUTO} is {@code INTERVAL} for a disturbance, and otherwise {@code RESET}. */
    enum When {
        AUTO,
        STARTUP,
        RESET,
        STEP,
        INTERVAL
    }

    /** An entry of {@code env.events}. */
    record Event(
            @Setting(value = Setting.NESTED, doc = TERM) EventTerm term,
            @Setting(value = "true", doc = ENABLED) boolean enabled,

            @Setting(
                    value = "auto",
                    doc = "`startup`, `reset`, `step` or `interval`; `auto` is `reset` unless it is a disturbance.")
            When when,

            @Setting(value = "[5, 10]", doc = "The range of seconds between two events, with `when=interval`.")
            List<Double> interval)
            implements TermEntry {
        public Event {
            Range.atLeast(0, "interval", interval);
            boolean running = when == When.STEP || when == When.INTERVAL;
            Problems.check(
                    when == When.AUTO || running == term.disturbs(),
                    "when",
                    when.name().toLowerCase(Locale.ROOT),
                    running
                            ? "startup or reset, as this term sets how an episode starts"
                            : "step or interval, as this term disturbs a running episode");
        }
    }

    /** An entry of {@code env.curricula}. */
    record Curriculum(
            @Setting(value = Setting.NESTED, doc = TERM) CurriculumTerm term,
            @Setting(value = "true", doc = ENABLED) boolean enabled,

            @Setting(value = Setting.REQUIRED, doc = "The entries that its level scales, as in `rewards.torque`.")
            List<String> scales)
            implements TermEntry {}
}
