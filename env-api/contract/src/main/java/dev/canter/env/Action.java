package dev.canter.env;

/** One row's action, readable during the step that receives it. */
public interface Action {
    /** The option taken in a discrete decision, counted from 0. */
    int discrete(int decision);

    /** One continuous value. It is finite, and trainers keep it within its bounds. */
    float continuous(int index);

    /** The option taken in the first discrete decision. */
    default int discrete() {
        return discrete(0);
    }

    /** The first continuous value. */
    default float continuous() {
        return continuous(0);
    }
}
