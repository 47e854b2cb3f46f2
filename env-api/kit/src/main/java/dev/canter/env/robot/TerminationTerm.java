package dev.canter.env.robot;

import java.util.function.IntPredicate;

/** An entry of {@code env.terminations}: a condition that ends an episode. */
public interface TerminationTerm {
    /** Returns a test of whether a row's episode ends. It is called once for each row in each step. */
    IntPredicate build(Robot robot);
}
