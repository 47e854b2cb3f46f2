package dev.canter.trainer.run;

import dev.canter.env.settings.Binder;
import dev.canter.env.space.EnvSpec;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.folder.ResumePoint;
import dev.canter.trainer.spi.TrainerFactory;
import dev.canter.trainer.workers.EnvSource;
import dev.canter.trainer.workers.ModelDigest;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A run that is about to start, with everything checked. {@link RunPlanner} makes it.
 *
 * @param sharedConfig the settings that are stored, and are the same on all ranks
 * @param config the same with this rank's CPUs and threads
 * @param saved the state to resume from, if any
 * @param changes the settings that differ from the saved ones
 * @param presets the presets that the run has taken, which a later resume does not apply again
 * @param initialWeights the pretrained weights that a new run starts from, if any
 */
public record RunPlan(
        Config sharedConfig,
        Config config,
        Optional<ResumePoint> saved,
        List<SettingChange> changes,
        List<String> presets,
        TrainerFactory trainer,
        EnvSource<?> environment,
        ModelDigest model,
        EnvSpec spec,
        NetworkSpec network,
        RankDevice device,
        Optional<InitialWeights> initialWeights) {

    /** The resume state, if the run resumes. */
    public Optional<Checkpoint> checkpoint() {
        return saved.map(ResumePoint::checkpoint);
    }

    /** False for a new run, and for one whose latest resume state is damaged or gone. */
    public boolean resumesFromLatest() {
        return saved.filter(point -> point.fallback().isEmpty()).isPresent();
    }

    public LoopState loopState() {
        return checkpoint().map(LoopState::of).orElse(LoopState.START);
    }

    /** A new counter that stands where the run was saved, or at 0. */
    public RunProgress savedProgress() {
        var progress = new RunProgress(config.run());
        saved.map(ResumePoint::header).ifPresent(header -> progress.moveTo(header.steps(), header.updates()));
        // A stop rule ends a run only for the budget that it had then, so a new budget trains on.
        if (loopState().endedEarlyAtBudget().equals(progress.describeBudget())) progress.endEarly();
        return progress;
    }

    /** Whether the saved settings have values in clear text that are secret now. */
    public boolean savedStateHoldsSecrets() {
        return saved.filter(point -> sharedConfig.hasSecretsIn(point.header().settings()))
                .isPresent();
    }

    public boolean hasChange(Predicate<SettingChange> test) {
        return changes.stream().anyMatch(test);
    }

    /** Whether the resume changes the time limit or one of the environment's own settings. */
    public boolean changesTask() {
        Set<String> keysOfEveryEnvironment = Binder.values("env", config.env()).keySet();
        return hasChange(change -> change.keyIs("env.max_episode_steps")
                || (change.keyStartsWith("env.")
                        && !change.keyStartsWith("env.nan_guard.")
                        && !keysOfEveryEnvironment.contains(change.key())));
    }

    /** Whether new scores cannot be compared with that of the best policy: the task or the evaluation differs. */
    public boolean changesBestScore() {
        return changesTask() || (config.eval().interval() > 0 && hasChange(RunPlan::changesEvaluationScore));
    }

    private static boolean changesEvaluationScore(SettingChange change) {
        return change.keyStartsWith("eval.")
                && !change.keyStartsWith("eval.interval", "eval.best_", "eval.engine", "eval.device", "eval.video");
    }
}
