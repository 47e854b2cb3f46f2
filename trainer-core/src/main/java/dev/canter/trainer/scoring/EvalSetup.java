package dev.canter.trainer.scoring;

import dev.canter.common.BadInputException;
import dev.canter.common.ParallelFor;
import dev.canter.common.cpu.CpuConfinement;
import dev.canter.common.validation.Problems;
import dev.canter.env.Dataset;
import dev.canter.env.EnvFactory;
import dev.canter.env.VectorEnv;
import dev.canter.env.space.EnvSpec;
import dev.canter.policy.Policy;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.compute.ComputeBackend;
import dev.canter.policy.compute.CpuBackend;
import dev.canter.policy.compute.DeviceRequest;
import dev.canter.policy.deploy.TrainedPolicy;
import dev.canter.policy.network.NetworkPolicy;
import dev.canter.policy.onnx.OnnxPolicy;
import dev.canter.policy.spec.PolicyFactory;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.config.EvalConfig;
import dev.canter.trainer.config.Settings;
import dev.canter.trainer.eval.EvaluationResult;
import dev.canter.trainer.folder.CheckpointHeader;
import dev.canter.trainer.folder.FolderLock;
import dev.canter.trainer.folder.RunFolder;
import dev.canter.trainer.watch.SimulatorWatch;
import dev.canter.trainer.workers.EnvSource;
import dev.canter.trainer.workers.WorkerLauncher;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;

/** A checkpoint that has been read, with the resolved settings under which it is evaluated or played back. */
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

    /** Builds rows in this process. Throws {@link BadInputException} if the environment cannot be drawn. */
    public VectorEnv createDrawableEnv(int rows) {
        return EvalVideoRecorder.createDrawableEnv(
                inRun(EnvSource.inThisProcess(config, factory())).forEvaluation(config), rows);
    }

    /**
     * Loads the policy on the engine and the device that the settings name, calls {@code use} with it, and closes it.
     */
    public <T> T withPolicy(EnvSpec environment, Function<Policy, T> use) {
        Policy policy = TrainedPolicy.from(checkpoint).policy();
        requireSameSpaces(policy.spec().environment(), environment);
        String device = config.run().device();
        boolean onCpu = device.equals(CpuBackend.NAME);
        if (config.eval().engine() == EvalConfig.Engine.ONNX) {
            new Problems()
                    .require(onCpu, "device", device, "cpu with the onnx engine, whose device is eval.device")
                    .throwIfAny();
            try (var exported = OnnxPolicy.open(checkpoint, config.eval().device())) {
                return use.apply(exported);
            }
        }
        if (onCpu) return use.apply(policy);
        if (!(policy instanceof NetworkPolicy network)) {
            throw new BadInputException("device = " + device + ", but " + checkpoint.source() + " holds the policy "
                    + policy.getClass().getName() + ", which runs on the CPU; set device=cpu");
        }
        try (ComputeBackend backend = new DeviceRequest(device, config.run().devicePrecision()).open()) {
            backend.checkActing(network.spec(), config.run().numEnvironments());
            request.notes().accept("Acting on " + backend.description());
            return use.apply(backend.place(network));
        }
    }

    /** Plays the episodes, and lists them in the run's folder. Returns empty if {@code stop} became true first. */
    public Optional<EvaluationResult> score(BooleanSupplier stop) {
        Consumer<String> notes = request.notes();
        try (var _ = SimulatorWatch.open(notes);
                var _ = run.isPresent() ? FolderLock.guard(run.get().path()) : null) {
            EnvSource<?> environment = inRun(EnvSource.ofEvaluation(config, factory()));
            EnvSpec spec = environment.spec();
            if (config.eval().video()) environment.loadForVideos();
            environment.processes().map(WorkerLauncher::resources).ifPresent(resources -> {
                resources.require(spec, 0);
                notes.accept(resources.describe(spec));
            });
            Optional<Dataset> dataset = environment.forEvaluation(config).dataset();
            dataset.ifPresent(episodes -> episodes.describe().forEach(notes));
            long trainedOn = dataset.isPresent() ? countTrainingEpisodes(environment) : 0;
            Optional<EvaluationResult> result =
                    withPolicy(spec, policy -> play(policy, environment, spec, trainedOn, stop));
            if (result.isPresent() && run.isPresent()) {
                new EpisodeResultsFile(result.get(), config.eval().engine(), dataset)
                        .writeIn(run.get().evaluations(), notes);
            }
            return result;
        }
    }

    /**
     * Returns how many episodes of the evaluation's dataset were also trained on. Refuses to evaluate on the training
     * split, unless the caller's settings ask for it.
     */
    private long countTrainingEpisodes(EnvSource<?> environment) {
        Config training;
        try {
            training = EvaluationSettings.resolve(checkpoint, Settings.empty(), request.environments());
        } catch (BadInputException e) {
            return 0; // the stored settings cannot be resolved alone, so there is nothing to compare with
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
            evaluator.reportTo(request.notes(), request.notes());
            evaluator.reportEnvWarnings(request.notes());
            return evaluator.evaluate(policy, trainingSteps(), stop);
        }
    }

    /** The message also names the first tensor whose shape would have to differ. */
    private void requireSameSpaces(EnvSpec trained, EnvSpec offered) {
        if (trained.observations().equals(offered.observations())
                && trained.actions().equals(offered.actions())) {
            return;
        }
        new Problems()
                .add(checkpoint.source() + " was trained on observations " + trained.observations() + " and actions "
                        + trained.actions() + ", but " + config.env().id() + " has " + offered.observations() + " and "
                        + offered.actions() + "; evaluate it in an environment with the same spaces")
                .collect(() -> PolicyFactory.registry().find(config.policy().name()).stream()
                        .flatMap(factory -> factory.describe(config.policy(), offered).parameters().stream())
                        .forEach(needed ->
                                checkpoint.tensor(Policy.PREFIX + needed.name(), Tensor.Type.F32, needed.shape())))
                .throwIfAny();
    }

    private EnvFactory<?> factory() {
        return request.environments().find(config.env().id());
    }

    private EnvSource<?> inRun(EnvSource<?> environment) {
        return run.isPresent() ? environment.inRun(run.get().path()) : environment;
    }
}
