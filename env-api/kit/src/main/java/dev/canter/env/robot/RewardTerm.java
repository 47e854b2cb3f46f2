package dev.canter.env.robot;

import java.util.function.IntToDoubleFunction;

/** An entry of {@code env.rewards}, which weighs it, or of {@code env.metrics}, which only reports its mean. */
public interface RewardTerm {
    /** Returns the value for a row. That is asked for once in each step. */
    IntToDoubleFunction build(Robot robot);
}
