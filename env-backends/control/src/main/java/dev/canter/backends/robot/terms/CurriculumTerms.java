package dev.canter.backends.robot.terms;

import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;
import dev.canter.env.robot.CurriculumTerm;
import java.util.List;

/** The built-in entries of {@code env.curricula}. */
public final class CurriculumTerms {
    private CurriculumTerms() {}

    /** A level that changes linearly from `from` at step `start` to `to` at step `end`. */
    public record Ramp(
            @Setting("0") double from,
            @Setting("1") double to,
            @Setting("0") long start,
            @Setting(Setting.REQUIRED) long end)
            implements CurriculumTerm {
        public Ramp {
            new Problems()
                    .notNegative("from", from)
                    .notNegative("to", to)
                    .atLeast("start", start, 0)
                    .require(end > start, "end", end, "later than the first step, " + start)
                    .throwIfAny();
        }

        @Override
        public double level(long step) {
            return from + (to - from) * Math.clamp((double) (step - start) / (end - start), 0, 1);
        }
    }

    /** Starts at the first of `levels`, and moves to the next at each of `steps`. */
    public record Stages(
            @Setting(Setting.REQUIRED) List<Double> levels,
            @Setting("[]") List<Long> steps) implements CurriculumTerm {
        public Stages {
            new Problems()
                    .require(
                            levels.size() == steps.size() + 1
                                    && levels.stream().allMatch(level -> level >= 0 && Double.isFinite(level)),
                            "levels",
                            levels,
                            (steps.size() + 1) + " finite numbers, none negative: one more than there are steps")
                    .require(steps.equals(steps.stream().sorted().toList()), "steps", steps, "in rising order")
                    .throwIfAny();
        }

        @Override
        public double level(long step) {
            int stage = 0;
            while (stage < steps.size() && step >= steps.get(stage)) stage++;
            return levels.get(stage);
        }
    }
}
