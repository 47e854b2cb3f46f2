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

/**
 * A run that is about to start, with everything checked. {@link RunPlanner} makes it.
 *
 * @param sharedConfig the settings that are stored, and are the same on all ranks
 * @param config the same with this rank's CPUs and threads
 * @param saved the state to resume from, if any
 * @param changes a line "key: old -> new" for each setting that differs from the saved one
 * @param presets the presets that the run has taken, which a later resume does not apply again
 * @param initialWeights the pretrained weights that a new run starts from, if any
 */
public record RunPlan(
        Config sharedConfig,
        Config config,
        Optional<ResumePoint> saved,
        List<String> changes,
        List<String> presets,
        TrainerFactory trainer,
        EnvSource<?> environment,
        ModelDigest model,
        EnvSpec spec,
        NetworkSpec network,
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

    /** Whether the resume changes a key that matches this regular expression. */
    public boolean changes(String keyPattern) {
        return !changesOf(keyPattern).isEmpty();
    }

    List<String> changesOf(String keyPattern) {
        return changes.stream()
                .filter(change -> keyOf(change).matches(keyPattern))
                .toList();
    }

    /** Whether the resume changes the time limit or one of the environment's own settings. */
    public boolean changesTask() {
        Set<String> keysOfEveryEnvironment = Binder.values("env", config.env()).keySet();
        return changesOf("env\\.(?!nan_guard\\.).*").stream()
                .map(RunPlan::keyOf)
                .anyMatch(key -> key.equals("env.max_episode_steps") || !keysOfEveryEnvironment.contains(key));
    }

    /** Whether new scores cannot be compared with that of the best policy: the task or the evaluation differs. */
    public boolean changesBestScore() {
        return changesTask()
                || (config.eval().interval() > 0 && changes("eval\\.(?!interval|best_|engine|device|video).*"));
    }

    private static String keyOf(String change) {
        return change.substring(0, change.indexOf(": "));
    }
}
