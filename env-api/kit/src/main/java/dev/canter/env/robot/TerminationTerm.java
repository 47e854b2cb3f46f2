package dev.canter.env.robot;

import java.util.function.IntPredicate;

/** An entry of {@code env.terminations}. */
public interface TerminationTerm {
    /** Returns whether a row's episode ends. That is asked once in each step. */
    IntPredicate build(Robot robot);
}
