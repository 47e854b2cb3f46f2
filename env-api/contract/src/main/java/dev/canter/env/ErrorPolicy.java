package dev.canter.env;

/** What follows a non-finite value or a {@linkplain Step#drop dropped} step. Other failures always stop. */
public enum ErrorPolicy {
    /** Throw an {@link EnvException}. */
    STOP,
    /** End that row's episode as {@link Outcome#DROPPED}, and carry on. */
    RESET
}
