package dev.canter.trainer.scoring;

import dev.canter.common.BadInputException;
import dev.canter.common.ParallelFor;
import dev.canter.common.cpu.CpuConfinement;
import dev.canter.env.Dataset;
import dev.canter.env.EnvFactory;
import dev.canter.env.VectorEnv;
import dev.canter.env.space.EnvSpec;
import dev.canter.policy.Policy;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.deploy.TrainedPolicy;
import dev.canter.policy.onnx.OnnxPolicy;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.config.EvalConfig;
import dev.canter.trainer.config.Settings;
import dev.canter.trainer.eval.EvaluationResult;
import dev.canter.trainer.folder.CheckpointHeader;
import dev.canter.trainer.folder.FolderLock;
import dev.canter.trainer.folder.RunFolder;
import dev.canter.trainer.watch.SimulatorWatch;
import dev.canter.trainer.workers.EnvSource;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;

/** One checkpoint, with the settings that it is played under. */
public final class EvalSetup {
    private final EvalRequest request;
    private final Checkpoint checkpoint;
    private final Config config;
    private final Optional<RunFolder> run;

    EvalSetup(EvalRequest request, Checkpoint checkpoint) {
        this.request = request;
        this.checkpoint = checkpoint;
        config = EvaluationSettings.resolve(checkpoint, request.settings(), request.environments());
        run = RunFolder.around(request.source());
    }

    public Config config() {
        return config;
    }

    public long trainingSteps() {
        return CheckpointHeader.of(checkpoint).steps();
    }

    public EvaluationFolders folders() {
        return EvaluationFolders.around(request.source(), config.run());
    }

    /** Builds rows in this process that can be drawn. */
    public VectorEnv openVisible(int rows) {
        return EvalVideoRecorder.openVisible(
                EvaluationSettings.environment(config, inRun(EnvSource.here(config, factory()))), rows);
    }

    /** Lends {@code use} the policy, on the engine that the settings name, if it fits the environment. */
    public <T> T withPolicy(EnvSpec environment, Function<Policy, T> use) {
        Policy policy = TrainedPolicy.from(checkpoint).policy();
        EvaluationSettings.requireFit(checkpoint, policy, config, environment);
        if (config.eval().engine() == EvalConfig.Engine.JAVA) return use.apply(policy);
        try (var exported = OnnxPolicy.open(checkpoint, config.eval().device())) {
            return use.apply(exported);
        }
    }

    /** Plays the episodes, and lists them in the run's folder. Empty if {@code stop} came true first. */
    public Optional<EvaluationResult> score(BooleanSupplier stop) {
        try (var _ = SimulatorWatch.open(request.notes())) {
            return scoreAndList(stop);
        }
    }

    private Optional<EvaluationResult> scoreAndList(BooleanSupplier stop) {
        try (var _ = run.isPresent() ? FolderLock.guard(run.get().path()) : null) {
            return playAndList(stop);
        }
    }

    private Optional<EvaluationResult> playAndList(BooleanSupplier stop) {
        Consumer<String> notes = request.notes();
        EnvSource<?> environment = inRun(EnvSource.ofEvaluation(config, factory()));
        EnvSpec spec = environment.spec();
        environment.processes().ifPresent(processes -> {
            processes.budget().require(spec, 0);
            notes.accept(processes.budget().describe(spec));
        });
        Optional<Dataset> dataset =
                EvaluationSettings.environment(config, environment).dataset();
        dataset.ifPresent(episodes -> episodes.describe().forEach(notes));
        long trainedOn = dataset.isPresent() ? compareWithTraining(environment) : 0;
        Optional<EvaluationResult> result =
                withPolicy(spec, policy -> play(policy, environment, spec, trainedOn, stop));
        if (result.isPresent() && run.isPresent()) {
            new EpisodeResultsFile(result.get(), config.eval().engine(), dataset)
                    .writeIn(run.get().evaluations(), notes);
        }
        return result;
    }

    /**
     * Returns how many of the dataset's episodes were trained on. Refuses the training split if nobody asked for it.
     */
    private long compareWithTraining(EnvSource<?> environment) {
        Config training;
        try {
            training = EvaluationSettings.resolve(checkpoint, Settings.empty(), request.environments());
        } catch (BadInputException onlyValidWithTheGivenSettings) {
            return 0;
        }
        if (!training.env().id().equals(config.env().id())) return 0;
        SplitComparison<?> splits = SplitComparison.of(training.envParameters(), environment);
        splits.requireHeldOut(Set.copyOf(request.settings().keys()));
        return splits.sharedEpisodes();
    }

    private Optional<EvaluationResult> play(
            Policy policy, EnvSource<?> environment, EnvSpec spec, long trainedOn, BooleanSupplier stop) {
        var pool = new ParallelFor(config.run().threadCount());
        try (var _ = SimulatorWatch.closer(pool);
                var _ = CpuConfinement.to(config.env().cpuIds());
                var evaluator = new Evaluator(config, environment, spec, pool, folders(), trainedOn)) {
            evaluator.tell(request.notes(), request.notes());
            evaluator.tellEnvWarnings(request.notes());
            return evaluator.evaluate(policy, trainingSteps(), stop);
        }
    }

    private EnvFactory<?> factory() {
        return request.environments().find(config.env().id());
    }

    private EnvSource<?> inRun(EnvSource<?> environment) {
        return run.isPresent() ? environment.inRun(run.get().path()) : environment;
    }
}
