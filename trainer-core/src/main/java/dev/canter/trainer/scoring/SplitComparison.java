package dev.canter.trainer.scoring;

import dev.canter.env.EnvFactory;
import dev.canter.trainer.workers.EnvSource;
import java.util.Set;

/**
 * An environment's parameters in training and in an evaluation. From these its factory finds out whether the
 * evaluation's episodes were held out from training.
 */
public record SplitComparison<P extends Record>(EnvFactory<P> factory, P training, P evaluation) {
    /** For the evaluations during a training run, which have the same parameters as training. */
    public static <P extends Record> SplitComparison<P> during(EnvSource<P> training) {
        return new SplitComparison<>(training.factory(), training.parameters(), training.parameters());
    }

    static <P extends Record> SplitComparison<P> of(Record training, EnvSource<P> evaluation) {
        EnvFactory<P> factory = evaluation.factory();
        return new SplitComparison<>(factory, factory.parameterType().cast(training), evaluation.parameters());
    }

    /** Refuses to evaluate on the training split, unless one of the {@code given} keys asks for it. */
    public void requireHeldOut(Set<String> given) {
        factory.requireHeldOut(training, evaluation, given);
    }

    /** How many episodes of the evaluation's dataset are also in that of training. */
    public long sharedEpisodes() {
        return factory.countTrainingEpisodes(training, evaluation);
    }
}
