package dev.canter.env.robot;

/** An entry of {@code env.curricula}. It depends on nothing but the step, so it resumes and is alike in all shards. */
public interface CurriculumTerm {
    /** The level when each environment has taken so many steps. Evaluation asks for {@link Long#MAX_VALUE}. */
    double level(long step);
}
