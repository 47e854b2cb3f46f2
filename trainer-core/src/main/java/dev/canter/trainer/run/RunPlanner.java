package dev.canter.trainer.run;

import dev.canter.common.BadInputException;
import dev.canter.common.cpu.CpuConfinement;
import dev.canter.common.validation.Problems;
import dev.canter.env.space.EnvSpec;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.compute.DeviceRequest;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.PolicyFactory;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.config.RunConfig;
import dev.canter.trainer.config.Settings;
import dev.canter.trainer.folder.CheckpointFolder;
import dev.canter.trainer.folder.FolderLock;
import dev.canter.trainer.folder.OutputPathCheck;
import dev.canter.trainer.folder.OverwriteCheck;
import dev.canter.trainer.folder.ResumePoint;
import dev.canter.trainer.folder.RunFolder;
import dev.canter.trainer.scoring.Evaluator;
import dev.canter.trainer.scoring.SplitComparison;
import dev.canter.trainer.spi.TrainerFactory;
import dev.canter.trainer.support.CpuPlacement;
import dev.canter.trainer.workers.EnvCatalog;
import dev.canter.trainer.workers.EnvSource;
import dev.canter.trainer.workers.MachineResources;
import dev.canter.trainer.workers.ModelDigest;
import dev.canter.transport.ranks.RankPlacement;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Turns settings and any saved state into a checked {@link RunPlan}. It writes nothing but the folders' locks. */
public record RunPlanner(Settings settings, EnvCatalog environments, RankPlacement placement) {
    /**
     * The checked settings of a new run. Memory, datasets and devices are not checked: it may be meant for another
     * machine.
     */
    public Config config() {
        Config shared = resolve(Optional.empty()).config();
        Config config = forThisRank(shared);
        EnvSpec spec = environmentOf(config).spec();
        var _ = InitialWeights.find(config.policy(), networkOf(config, spec));
        checkSettings(config, spec).throwIfAny();
        return shared;
    }

    /** Plans the run on rank 0, and adds the locks of its folders to {@code resources}. */
    public RunPlan lockAndPlan(RunFolder folder, CloseStack resources) {
        List<Path> folders = folder.keepsCheckpointsIn(folder.path())
                ? List.of(folder.path())
                : List.of(folder.path(), folder.checkpoints().path());
        // A saved state must be read under the lock, or a trainer that is just ending could replace it. But locking
        // makes the folder, so a new one is locked only once the settings have proved good.
        boolean resumes = folder.checkpoints().hasResumeState();
        List<Path> lockedFirst = folders.stream()
                .filter(path -> resumes && Files.isDirectory(path))
                .toList();
        lockedFirst.forEach(path -> resources.push(FolderLock.acquire(path, "trainer")));
        RunPlan plan = planAsLeader(folder, resources);
        for (Path path : folders) {
            if (!lockedFirst.contains(path)) resources.push(FolderLock.acquire(path, "trainer"));
        }
        // Another trainer may have used the folder while this one was planning.
        if (!resumes && folder.checkpoints().hasResumeState()) return planAsLeader(folder, resources);
        OverwriteCheck.require(folder, plan.saved().map(point -> point.header().runId()));
        return plan;
    }

    private RunPlan planAsLeader(RunFolder folder, CloseStack resources) {
        OutputPathCheck.requireOwnCheckpoints(folder, settings);
        CheckpointFolder checkpoints = folder.checkpoints();
        // A run that ended before its first update has nothing to lose, so it starts anew with the given settings.
        Optional<ResumePoint> saved = ResumePoint.find(checkpoints)
                .filter(point ->
                        point.header().updates() > 0 || point.fallback().isPresent() || checkpoints.hasResults());
        ResumedConfig resolved = resolve(saved);
        checkResume(resolved.config().run(), checkpoints.path(), saved.isPresent());
        OverwriteCheck.require(folder, saved.map(point -> point.header().runId()));
        RunPlan plan = build(resolved, saved, folder, resources);
        // The datasets are read now, so that a bad one does not fail the first rollout or the first evaluation.
        checkSettingsAndMemory(plan)
                .collect(plan.environment()::dataset)
                .collect(() -> checkEvaluations(plan))
                .throwIfAny();
        OutputPathCheck.check(folder, plan.config().run());
        FinishedRun.requireNoUnusedChanges(plan, folder);
        plan.device().check(plan);
        return plan;
    }

    /** Plans the run on another rank, from the state that rank 0 has sent. Rank 0 has checked the folder. */
    public RunPlan planAsFollower(RunFolder folder, Optional<Checkpoint> state, CloseStack resources) {
        Optional<ResumePoint> saved = state.map(checkpoint -> new ResumePoint(checkpoint, Optional.empty()));
        RunPlan plan = build(resolve(saved), saved, folder, resources);
        checkSettingsAndMemory(plan).throwIfAny();
        plan.device().check(plan);
        return plan;
    }

    /** Lays the given settings over the saved ones, or over the defaults. */
    private ResumedConfig resolve(Optional<ResumePoint> saved) {
        var schema = new InstalledSchema(environments);
        return saved.map(point -> ResumedConfig.resolve(
                        point.header().settings(),
                        LoopState.of(point.checkpoint()).presets(),
                        settings,
                        schema))
                .orElseGet(() -> new ResumedConfig(Config.resolve(settings, schema), List.of()));
    }

    private RunPlan build(ResumedConfig resolved, Optional<ResumePoint> saved, RunFolder folder, CloseStack resources) {
        Config config = forThisRank(resolved.config());
        EnvSource<?> environment = environmentOf(config);
        // Finding the spec may build an environment. A new run does so before it reads the model, as the factory may
        // unpack the files only then. A resume does so afterwards, as a changed model may fail in a less clear way.
        Optional<EnvSpec> specOfNewRun = saved.isEmpty() ? Optional.of(environment.spec()) : Optional.empty();
        var model = new ModelDigest(environment);
        List<SettingChange> changes = new ArrayList<>(resolved.changes());
        saved.flatMap(point -> model.check(point.checkpoint(), config.env()))
                .ifPresent(change -> changes.add(new SettingChange("env.model", change)));
        EnvSpec spec = specOfNewRun.orElseGet(environment::spec);
        // The device comes after the simulator, which may need a newer C++ library than the device's driver would load.
        if (config.eval().interval() > 0 && config.eval().video() && placement.rank() == 0) environment.loadForVideos();
        var device = new RankDevice(config.run(), placement, resources);

        NetworkSpec network = networkOf(config, spec);
        List<String> presets = settings.presetNames().isEmpty() && saved.isPresent()
                ? LoopState.of(saved.get().checkpoint()).presets()
                : settings.presetNames();
        return new RunPlan(
                resolved.config(),
                config,
                saved,
                List.copyOf(changes),
                presets,
                trainerOf(config),
                environment.inRun(folder.path()),
                model,
                spec,
                network,
                device,
                saved.isPresent() ? Optional.empty() : InitialWeights.find(config.policy(), network));
    }

    /** The settings with this rank's share of the CPUs, and its number of threads. */
    private Config forThisRank(Config shared) {
        Config pinned = CpuPlacement.onCpus(shared, RankCpus.of(shared.env().cpuIds(), placement, System.getenv()));
        CpuConfinement.requireAllowed(pinned.env().cpuIds());
        return placement.size() == 1 ? pinned : CpuPlacement.withDefaultThreads(pinned, placement.cpus());
    }

    private EnvSource<?> environmentOf(Config config) {
        return EnvSource.ofTraining(
                config, environments.find(config.env().id()), placement.rank(), placement.ranksHere());
    }

    private static NetworkSpec networkOf(Config config, EnvSpec spec) {
        NetworkSpec network = PolicyFactory.registry()
                .get("policy.name", config.policy().name())
                .describe(config.policy(), spec);
        return config.policy().clipObservations() ? network.withClippedInputs() : network;
    }

    private static TrainerFactory trainerOf(Config config) {
        return TrainerFactory.registry().get("trainer_name", config.run().trainerName());
    }

    private static void checkResume(RunConfig config, Path checkpoints, boolean resumes) {
        if (resumes && !config.loadResumeStateConfig()) {
            throw new BadInputException("load_resume_state_config = false, but " + checkpoints
                    + " holds a run; choose another folder, or leave the setting out to resume");
        }
        if (!resumes && config.requireResume()) {
            throw new BadInputException("require_resume = true, but " + checkpoints
                    + " holds nothing to resume; check the run folder, or leave the setting out to start afresh");
        }
    }

    private Problems checkSettings(Config config, EnvSpec spec) {
        String metric = config.eval().bestMetric();
        List<String> metrics = Stream.concat(Stream.of(BestPolicy.REWARD), spec.metrics().stream())
                .toList();
        return new Problems()
                .require(metrics.contains(metric), "eval.best_metric", metric, "one of " + String.join(", ", metrics))
                .require(
                        (long) placement.size() * config.run().numEnvironments() <= Integer.MAX_VALUE,
                        "num_environments",
                        config.run().numEnvironments(),
                        "at most " + Integer.MAX_VALUE / placement.size() + " on each of " + placement.size()
                                + " ranks")
                .collect(() ->
                        new DeviceRequest(config.run().device(), config.run().devicePrecision()).provider())
                .collect(() -> trainerOf(config).check(config, spec));
    }

    private Problems checkSettingsAndMemory(RunPlan plan) {
        Problems problems = checkSettings(plan.config(), plan.spec());
        var memory = new MemoryCheck(
                plan.device().backend(),
                plan.config(),
                plan.network(),
                plan.trainer().slots(plan.config()));
        return problems.collect(() -> MachineResources.requireRoomForRanks(placement.ranksHere(), memory.bytes()))
                .collect(() -> memory.require(Runtime.getRuntime().maxMemory()))
                .collect(() -> plan.environment()
                        .processes()
                        .ifPresent(processes -> processes.resources().require(plan.spec(), memory.bytes())));
    }

    private static void checkEvaluations(RunPlan plan) {
        if (plan.config().eval().interval() <= 0) return;
        Evaluator.episodeCount(plan.config(), plan.environment());
        // A saved run that evaluates on its training split may go on doing so, or it could not resume.
        if (plan.saved().isEmpty()
                || plan.hasChange(change -> change.keyStartsWith("env.") || change.keyIs("eval.interval"))) {
            SplitComparison.during(plan.environment()).requireHeldOut(Set.of());
        }
    }
}
