package dev.canter.trainer.run;

import dev.canter.common.BadInputException;
import dev.canter.common.cpu.CpuConfinement;
import dev.canter.common.internal.Problems;
import dev.canter.env.space.EnvSpec;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.PolicyFactory;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.config.ResumedConfig;
import dev.canter.trainer.config.RunConfig;
import dev.canter.trainer.config.Settings;
import dev.canter.trainer.folder.CheckpointFolder;
import dev.canter.trainer.folder.CheckpointHeader;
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
import dev.canter.transport.ranks.Launch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A run as it is about to start, checked from end to end. Making one writes nothing.
 *
 * @param common the settings that are stored, and are the same on all ranks
 * @param config those with this rank's share of its machine
 * @param saved the state to resume, if any
 * @param changes the settings that differ from the saved ones, and the model if its files do
 * @param presets those that a later resume does not apply again
 * @param pretrained the weights that a new run starts from, if any
 */
public record RunPlan(
        Config common,
        Config config,
        Optional<ResumePoint> saved,
        List<String> changes,
        List<String> presets,
        TrainerFactory trainer,
        EnvSource<?> environment,
        EnvSpec spec,
        NetworkSpec network,
        Optional<InitialWeights> pretrained) {

    /** Reads any saved state, and lays {@code settings} over it or over the defaults. */
    public static RunPlan make(Settings settings, EnvCatalog environments, RunFolder folder, Launch place) {
        CheckpointFolder checkpoints = folder.checkpoints();
        // A run that ended before its first update has nothing to lose, and should not pin its settings.
        Optional<ResumePoint> saved = ResumePoint.find(checkpoints)
                .filter(state -> CheckpointHeader.of(state.checkpoint()).updates() > 0
                        || state.fallback().isPresent()
                        || checkpoints.hasResults());
        ResumedConfig resolved = resolve(settings, environments, saved);
        checkResume(resolved.config().run(), folder, saved.isPresent());
        OverwriteCheck.require(
                folder,
                saved.map(state -> CheckpointHeader.of(state.checkpoint()).runId()));
        RunPlan plan = planned(resolved, saved, settings, environments, place);
        // The datasets are read now, and not after the first rollout or at the first evaluation.
        plan.checkRoom(place, plan.checkSettings(place))
                .collect(plan.environment::dataset)
                .collect(plan::checkEvaluations)
                .throwIfAny();
        return plan;
    }

    private void checkEvaluations() {
        if (config.eval().interval() <= 0) return;
        Evaluator.count(config, environment);
        // A run that only goes on evaluating as it did must resume. Its scores still count their training episodes.
        if (saved.isEmpty() || changes.stream().anyMatch(change -> change.matches("(env\\.|eval\\.interval:).*"))) {
            SplitComparison.during(environment).requireHeldOut(Set.of());
        }
    }

    /** A run that is checked in all but its folder, and that goes on from {@code state} if there is one. */
    public static RunPlan follow(Settings settings, EnvCatalog environments, Optional<Checkpoint> state, Launch place) {
        Optional<ResumePoint> saved = state.map(checkpoint -> new ResumePoint(checkpoint, Optional.empty()));
        RunPlan plan = planned(resolve(settings, environments, saved), saved, settings, environments, place);
        plan.checkRoom(place, plan.checkSettings(place)).throwIfAny();
        return plan;
    }

    /** The checked settings of a new run, which may be meant for a machine with more memory and with the dataset. */
    public static Config settingsOf(Settings settings, EnvCatalog environments, Launch place) {
        RunPlan plan = planned(
                resolve(settings, environments, Optional.empty()), Optional.empty(), settings, environments, place);
        plan.checkSettings(place).throwIfAny();
        return plan.common();
    }

    private Problems checkSettings(Launch place) {
        String metric = config.eval().bestMetric();
        List<String> metrics = Stream.concat(Stream.of(BestPolicy.REWARD), spec.metrics().stream())
                .toList();
        return new Problems()
                .require(metrics.contains(metric), "eval.best_metric", metric, "one of " + String.join(", ", metrics))
                .require(
                        (long) place.size() * config.run().numEnvironments() <= Integer.MAX_VALUE,
                        "num_environments",
                        config.run().numEnvironments(),
                        "at most " + Integer.MAX_VALUE / place.size() + " on each of " + place.size() + " ranks")
                .collect(() -> trainer.check(config, spec));
    }

    private Problems checkRoom(Launch place, Problems problems) {
        double needed = MemoryCheck.needed(config, network, trainer.slots(config));
        return problems.collect(() -> MachineResources.requireRoomForRanks(place.ranksHere(), needed))
                .collect(() -> MemoryCheck.require(
                        config,
                        network,
                        trainer.slots(config),
                        Runtime.getRuntime().maxMemory()))
                .collect(() -> environment
                        .processes()
                        .ifPresent(processes -> processes.budget().require(spec, needed)));
    }

    private static ResumedConfig resolve(Settings settings, EnvCatalog environments, Optional<ResumePoint> saved) {
        var schema = new InstalledSchema(environments);
        return saved.map(ResumePoint::checkpoint)
                .map(state -> ResumedConfig.resolve(
                        CheckpointHeader.of(state).settings(),
                        LoopState.of(state).presets(),
                        settings,
                        schema))
                .orElseGet(() -> new ResumedConfig(Config.resolve(settings, schema), List.of()));
    }

    private static RunPlan planned(
            ResumedConfig resolved,
            Optional<ResumePoint> saved,
            Settings settings,
            EnvCatalog environments,
            Launch place) {
        Config pinned = CpuPlacement.onCpus(
                resolved.config(), RankCpus.of(resolved.config().env().cpuIds(), place, System.getenv()));
        CpuConfinement.requireAllowed(pinned.env().cpuIds());
        Config config = place.size() == 1 ? pinned : CpuPlacement.withDefaultThreads(pinned, place.cpus());
        EnvSource<?> environment =
                EnvSource.ofTraining(config, environments.find(config.env().id()), place.rank(), place.ranksHere());
        List<String> changes = new ArrayList<>(resolved.changes());
        saved.flatMap(state -> new ModelDigest(environment).check(state.checkpoint(), config.env()))
                .ifPresent(change -> changes.add("env.model: " + change));
        EnvSpec spec = environment.spec();
        NetworkSpec network = PolicyFactory.registry()
                .get("policy.name", config.policy().name())
                .describe(config.policy(), spec);
        if (config.policy().clipObservations()) network = network.withClippedInputs();
        TrainerFactory trainer =
                TrainerFactory.registry().get("trainer_name", config.run().trainerName());

        Optional<InitialWeights> pretrained =
                saved.isPresent() ? Optional.empty() : InitialWeights.find(config.policy(), network);
        List<String> presets =
                settings.presetNames().isEmpty() ? bookmark(saved).presets() : settings.presetNames();
        return new RunPlan(
                resolved.config(),
                config,
                saved,
                List.copyOf(changes),
                presets,
                trainer,
                environment,
                spec,
                network,
                pretrained);
    }

    private static void checkResume(RunConfig config, RunFolder folder, boolean resumes) {
        Path checkpoints = folder.checkpoints().path();
        if (resumes && !config.loadResumeStateConfig()) {
            throw new BadInputException("load_resume_state_config = false, but " + checkpoints
                    + " holds a run; choose another folder, or leave the setting out to resume");
        }
        if (!resumes && config.requireResume()) {
            throw new BadInputException("require_resume = true, but " + checkpoints
                    + " holds nothing to resume; check the run folder, or leave the setting out to start afresh");
        }
    }

    /** The same, with NanGuard's dumps going to this run unless the settings name a place. */
    public RunPlan in(RunFolder folder) {
        return new RunPlan(
                common,
                config,
                saved,
                changes,
                presets,
                trainer,
                environment.inRun(folder.path()),
                spec,
                network,
                pretrained);
    }

    /** Where the lifecycle stood when the run was last saved. */
    public LoopState bookmark() {
        return bookmark(saved);
    }

    private static LoopState bookmark(Optional<ResumePoint> saved) {
        return saved.map(ResumePoint::checkpoint).map(LoopState::of).orElse(LoopState.START);
    }

    public Optional<Checkpoint> checkpoint() {
        return saved.map(ResumePoint::checkpoint);
    }
}
