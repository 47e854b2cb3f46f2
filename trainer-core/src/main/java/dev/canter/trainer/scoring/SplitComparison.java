package dev.canter.trainer.scoring;

import dev.canter.env.EnvFactory;
import dev.canter.trainer.workers.EnvSource;
import java.util.Set;

/** The environment's settings in training and in an evaluation, by which its factory compares their datasets. */
public record SplitComparison<P extends Record>(EnvFactory<P> factory, P training, P evaluation) {
    /** For the evaluations of a run that is being trained, which have its own settings. */
    public static <P extends Record> SplitComparison<P> during(EnvSource<P> training) {
        return new SplitComparison<>(training.factory(), training.parameters(), training.parameters());
    }

    static <P extends Record> SplitComparison<P> of(Record training, EnvSource<P> evaluation) {
        EnvFactory<P> factory = evaluation.factory();
        return new SplitComparison<>(factory, factory.parameterType().cast(training), evaluation.parameters());
    }

    /** {@code given} has the keys that were set for the evaluation alone. */
    public void requireHeldOut(Set<String> given) {
        factory.requireHeldOut(training, evaluation, given);
    }

    long sharedEpisodes() {
        return factory.countTrainingEpisodes(training, evaluation);
    }
}
