package dev.canter.env.robot;

import java.util.function.IntToDoubleFunction;

/** An entry of {@code env.rewards}, which weights its value, or of {@code env.metrics}, which only reports its mean. */
public interface RewardTerm {
    /** Returns a function from a row to the term's value. It is called once for each row in each step. */
    IntToDoubleFunction build(Robot robot);
}
