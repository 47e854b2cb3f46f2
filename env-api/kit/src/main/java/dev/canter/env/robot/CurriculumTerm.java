package dev.canter.env.robot;

/** An entry of {@code env.curricula}. It depends only on the step, so it is equal in all shards and after a resume. */
public interface CurriculumTerm {
    /** The level after each row has taken this many steps. Evaluation passes {@link Long#MAX_VALUE}. */
    double level(long step);
}
