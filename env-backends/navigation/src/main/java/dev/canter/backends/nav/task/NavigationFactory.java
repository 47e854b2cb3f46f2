package dev.canter.backends.nav.task;

import dev.canter.backends.nav.episodes.DatasetSettings;
import dev.canter.backends.nav.episodes.EpisodeSet;
import dev.canter.backends.nav.episodes.TrainingOverlap;
import dev.canter.common.BadInputException;
import dev.canter.env.Dataset;
import dev.canter.env.EnvFactory;
import dev.canter.env.EnvOptions;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import dev.canter.env.space.EnvSpec;
import java.util.Optional;
import java.util.Set;

/** Provides the environment {@code navigation}, and checks that an evaluation does not score training episodes. */
public final class NavigationFactory implements EnvFactory<NavigationSettings> {
    @Override
    public String name() {
        return "navigation";
    }

    @Override
    public String description() {
        return "PointNav and ObjectNav, in generated houses or in Habitat's scenes.";
    }

    @Override
    public Class<NavigationSettings> parameterType() {
        return NavigationSettings.class;
    }

    @Override
    public EnvSpec spec(NavigationSettings settings) {
        return settings.spec();
    }

    @Override
    public VectorEnv create(NavigationSettings settings, Shard shard) {
        EpisodeSet episodes = settings.episodes(shard.options());
        return VectorEnv.of(() -> new NavigationEnv(settings, episodes, shard.options()), shard);
    }

    @Override
    public Optional<Dataset> dataset(NavigationSettings settings, EnvOptions options) {
        EpisodeSet episodes = settings.episodes(options);
        // Training can skip an impossible episode when it meets one, but a score must cover a known set of episodes.
        if (options.evaluation()) episodes.requireAllPossible();
        return Optional.of(new NavDataset(episodes, options));
    }

    @Override
    public long countTrainingEpisodes(NavigationSettings training, NavigationSettings evaluation) {
        return overlap(training, evaluation).episodes();
    }

    @Override
    public void requireHeldOut(NavigationSettings training, NavigationSettings evaluation, Set<String> given) {
        DatasetSettings scored = evaluation.dataset();
        String split = training.dataset().split();
        boolean oneFile = !scored.dataPath().contains("{split}");
        boolean asksForFile =
                oneFile && given.contains("env.dataset.data_path") && !given.contains("env.dataset.eval_split");
        // A user who names the training file or split wants to score it.
        if (asksForFile || scored.evalSplit().equals(split)) return;
        if (!overlap(training, evaluation).complete()) return;
        throw new BadInputException("the split " + scored.evalSplit() + " holds the very episodes of training, as "
                + "env.dataset.data_path = " + scored.dataPath()
                + (oneFile ? " has no {split}" : " leads to the same ones for both values of {split}")
                + ". Give each split its own episodes, in a path such as data/{split}.json.gz, or score the training"
                + " episodes on purpose with env.dataset.eval_split=" + split);
    }

    private static TrainingOverlap overlap(NavigationSettings training, NavigationSettings evaluation) {
        return TrainingOverlap.of(
                training.request(training.dataset().split()),
                evaluation.request(evaluation.dataset().evalSplit()));
    }
}
