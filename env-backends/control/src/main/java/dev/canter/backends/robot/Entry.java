package dev.canter.backends.robot;

import dev.canter.backends.robot.terms.Range;
import dev.canter.common.BadInputException;
import dev.canter.common.internal.Problems;
import dev.canter.config.Setting;
import dev.canter.env.robot.ActionTerm;
import dev.canter.env.robot.CommandTerm;
import dev.canter.env.robot.CurriculumTerm;
import dev.canter.env.robot.EventTerm;
import dev.canter.env.robot.ObservationTerm;
import dev.canter.env.robot.RewardTerm;
import dev.canter.env.robot.TerminationTerm;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;

/** A named term, with the settings that all terms of its kind have. */
public sealed interface Entry {
    String ENABLED = "False switches the entry off.";
    String TERM = "Which term it is.";

    boolean enabled();

    /** Builds the entries that are switched on, in order, and names the entry in whatever they refuse. */
    static <E extends Entry, T> List<T> build(String kind, Map<String, E> entries, BiFunction<String, E, T> builder) {
        var built = new ArrayList<T>();
        var problems = new Problems();
        entries.forEach((name, entry) -> {
            try {
                if (entry.enabled()) built.add(builder.apply(name, entry));
            } catch (BadInputException e) {
                e.problems().forEach(problem -> problems.add("env." + kind + "." + name + ": " + problem));
            }
        });
        problems.throwIfAny();
        return List.copyOf(built);
    }

    /** Of {@code env.actions}. */
    record Action(
            @Setting(value = Setting.NESTED, fixed = true, doc = TERM)
            ActionTerm term,

            @Setting(value = "true", fixed = true, doc = ENABLED)
            boolean enabled,

            @Setting(value = "10", doc = "Holds each value of the action within plus and minus this.")
            double clip)
            implements Entry {
        public Action {
            new Problems().require(clip > 0, "clip", clip, "above 0").throwIfAny();
        }
    }

    /** Of a group of {@code env.observations}. */
    record Observation(
            @Setting(value = Setting.NESTED, fixed = true, doc = TERM)
            ObservationTerm term,

            @Setting(value = "true", fixed = true, doc = ENABLED)
            boolean enabled,

            @Setting(value = "0", doc = "Adds uniform noise within plus and minus this.")
            double noise,

            @Setting(value = "inf", doc = "Then holds each value within plus and minus this.")
            double clip,

            @Setting(value = "1", fixed = true, doc = "Then multiplies by this.")
            double scale,

            @Setting(value = "1", fixed = true, doc = "The steps that are shown, oldest first.")
            int history)
            implements Entry {
        public Observation {
            new Problems()
                    .notNegative("noise", noise)
                    .require(clip > 0, "clip", clip, "above 0")
                    .require(Double.isFinite(scale), "scale", scale, "finite")
                    .require(history >= 1 && history <= 1000, "history", history, "from 1 to 1000")
                    .throwIfAny();
        }
    }

    /** Of {@code env.commands}. */
    record Command(
            @Setting(value = Setting.NESTED, doc = TERM) CommandTerm term,
            @Setting(value = "true", doc = ENABLED) boolean enabled,

            @Setting(value = "[10, 10]", doc = "The range of seconds until it is drawn again.")
            List<Double> interval)
            implements Entry {
        public Command {
            Range.atLeast(0, "interval", interval);
        }
    }

    /** Of {@code env.rewards}. */
    record Reward(
            @Setting(value = Setting.NESTED, doc = TERM) RewardTerm term,
            @Setting(value = "true", doc = ENABLED) boolean enabled,

            @Setting(value = "1", doc = "Multiplies the term's value; negative for a penalty.")
            double weight)
            implements Entry {
        public Reward {
            new Problems()
                    .require(Double.isFinite(weight), "weight", weight, "finite")
                    .throwIfAny();
        }
    }

    /** Of {@code env.metrics}. */
    record Metric(
            @Setting(value = Setting.NESTED, doc = TERM) RewardTerm term,
            @Setting(value = "true", doc = ENABLED) boolean enabled)
            implements Entry {}

    /** Of {@code env.terminations}. */
    record Termination(
            @Setting(value = Setting.NESTED, doc = TERM) TerminationTerm term,
            @Setting(value = "true", doc = ENABLED) boolean enabled,

            @Setting(value = "false", doc = "Cuts the episode short as the time limit does, and is no failure.")
            boolean timeOut)
            implements Entry {}

    /** When an event happens. */
    enum When {
        AUTO,
        STARTUP,
        RESET,
        STEP,
        INTERVAL
    }

    /** Of {@code env.events}. */
    record Event(
            @Setting(value = Setting.NESTED, doc = TERM) EventTerm term,
            @Setting(value = "true", doc = ENABLED) boolean enabled,

            @Setting(
                    value = "auto",
                    doc = "One of `startup`, `reset`, `step` and `interval`; `auto` is the second or the last.")
            When when,

            @Setting(value = "[5, 10]", doc = "The range of seconds between two, with `when=interval`.")
            List<Double> interval)
            implements Entry {
        public Event {
            Range.atLeast(0, "interval", interval);
            boolean running = when == When.STEP || when == When.INTERVAL;
            new Problems()
                    .require(
                            when == When.AUTO || running == term.disturbs(),
                            "when",
                            when.name().toLowerCase(Locale.ROOT),
                            running
                                    ? "startup or reset, as this term sets how an episode starts"
                                    : "step or interval, as this term disturbs a running episode")
                    .throwIfAny();
        }
    }

    /** Of {@code env.curricula}. */
    record Curriculum(
            @Setting(value = Setting.NESTED, doc = TERM) CurriculumTerm term,
            @Setting(value = "true", doc = ENABLED) boolean enabled,

            @Setting(value = Setting.REQUIRED, doc = "The entries that its level scales, as in `rewards.torque`.")
            List<String> scales)
            implements Entry {}
}
